#include "checks/facts/Custody.h"

namespace cgotidy {

/// An entry's Kind holds for every argument, but its IsReturned only for the first.
static StringMap<KnownCustody> custodiesInLibc() {
  const std::pair<KnownCustody, StringRef> Rows[] = {
      {{Custody::Borrowed, /*IsReturned=*/true},
       "memcpy memmove mempcpy memccpy memset memchr memrchr memmem strcpy stpcpy strncpy stpncpy "
       "strcat strncat strchr strrchr strchrnul strstr strcasestr strpbrk fgets getcwd basename "
       "dirname mkdtemp expect strptime index rindex rawmemchr"},
      {{Custody::Borrowed},
       "strlen strnlen strcmp strncmp strcasecmp strncasecmp strcoll strspn strcspn strdup strndup "
       "strlcpy strlcat memcmp bcmp bcopy bzero explicit_bzero atoi atol atoll atof printf fprintf "
       "dprintf sprintf snprintf asprintf vprintf vfprintf vsprintf vsnprintf vasprintf syslog "
       "vsyslog puts fputs perror scanf fscanf sscanf strftime getenv setenv unsetenv system popen "
       "fopen freopen fdopen open openat creat opendir stat lstat fstat statfs statvfs access "
       "unlink remove rename mkdir rmdir chdir chmod chown link symlink readlink mkstemp read "
       "write pread pwrite send recv sendto recvfrom fread fwrite gethostname gethostbyname "
       "getaddrinfo getpwnam getgrnam if_nametoindex inet_addr inet_pton setlocale dlopen dlsym "
       "object_size dynamic_object_size va_start"},
      // These leave a pointer into the text in another argument, if they are given one.
      {{Custody::Presumed}, "strtol strtoll strtoul strtoull strtod strtof"},
      {{Custody::Taken}, "openlog pthread_setspecific"},
  };
  StringMap<KnownCustody> ByName;
  for (const auto &[Known, Names] : Rows)
    for (const StringRef Name : llvm::split(Names, ' '))
      ByName[Name] = Known;
  return ByName;
}

std::optional<KnownCustody> custodyInLibc(StringRef Function, unsigned Argument) {
  static const StringMap<KnownCustody> ByName = custodiesInLibc();
  const bool IsBuiltIn = Function.consume_front("__builtin_");
  if (Function.consume_back("_chk") || IsBuiltIn)
    Function = Function.ltrim('_');
  const auto Found = ByName.find(Function);
  if (Found == ByName.end())
    return std::nullopt;
  return KnownCustody{Found->second.Kind, Found->second.IsReturned && Argument == 0};
}

} // namespace cgotidy
