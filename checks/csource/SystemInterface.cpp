#include "checks/csource/SystemInterface.h"

#include "checks/text/Words.h"

#include "llvm/Support/FileSystem.h"

namespace cgotidy {

/// In an order in which each has what it needs. COM's larger families are left out for their time.
static constexpr StringRef Win32Headers =
    "winsock2 ws2tcpip windows winternl mswsock mstcpip afunix ws2bth iphlpapi netioapi icmpapi "
    "windns winhttp wlanapi fwpmu psapi tlhelp32 pdh winperf winioctl ntddscsi ntddstor setupapi "
    "cfgmgr32 hidsdi dbt powrprof winsvc winevt evntrace evntcons tdh wtsapi32 userenv lm dsgetdc "
    "dsrole aclapi sddl ntsecapi sspi schannel wincred wincrypt bcrypt ncrypt wintrust softpub "
    "mscat winscard winsafer virtdisk fltuser restartmanager dbghelp commctrl commdlg richedit "
    "shellapi shlobj shlwapi uxtheme dwmapi mmsystem mmreg xinput imm winspool ole2 ocidl oleacc "
    "richole exdisp mshtmhst gdiplus bluetoothapis winusb msi ras";

/// The kernel's headers count on these.
static constexpr StringRef KernelPrelude =
    "stddef stdint stdbool limits sys/types sys/socket linux/types linux/ioctl";
static constexpr StringRef KernelFolders = "linux asm sound mtd rdma scsi video misc drm";

/// These clash with the kernel's, and so are a unit of their own.
static constexpr StringRef LibraryHeaders =
    "sys/types sys/socket sys/un sys/stat sys/statfs sys/statvfs sys/time sys/times sys/timex "
    "sys/resource sys/sysinfo sys/utsname sys/uio sys/ioctl sys/epoll sys/inotify sys/signalfd "
    "sys/ipc sys/msg sys/sem sys/shm sys/user sys/quota sys/mtio net/if net/if_arp net/route "
    "net/ethernet netinet/in netinet/ip netinet/ip6 netinet/tcp netinet/udp netinet/ip_icmp "
    "netinet/icmp6 netpacket/packet dirent fcntl poll sched signal termios time utime utmp utmpx "
    "lastlog mqueue netdb ifaddrs pwd grp";

static std::string includesOf(StringRef Names) {
  std::string Text;
  for (const std::string &Name : splitList(Names, " "))
    Text += "#include <" + Name + ".h>\n";
  return Text;
}

/// Those of Linux, from the first of the folders that has each family.
static std::string kernelIncludes(ArrayRef<std::string> Folders, const SourceFiles &Files) {
  namespace fs = llvm::sys::fs;
  std::string Text;
  Inputs Listed;
  for (const std::string &Family : splitList(KernelFolders, " ")) {
    const auto *Root = llvm::find_if(
        Folders, [&](const std::string &Folder) { return Files.exists(Folder + "/" + Family); });
    if (Root == Folders.end())
      continue;
    Listed.add(InputKind::Listing, *Root + "/" + Family);
    // Those at the top come first, since the others count on them.
    std::set<std::pair<int, std::string>> Names;
    std::error_code Failure;
    for (fs::recursive_directory_iterator Entry(*Root + "/" + Family, Failure), End;
         !Failure && Entry != End; Entry.increment(Failure))
      if (StringRef(Entry->path()).ends_with(".h"))
        Names.emplace(Entry.level(), Entry->path().substr(Root->size() + 1));
    for (const auto &[Level, Name] : Names)
      Text += "#include <" + Name + ">\n";
  }
  Files.addInputs(Listed);
  return Text;
}

Expected<std::vector<std::string>> systemInterfaceOf(const CCompiler &Real,
                                                     const SourceFiles &Files) {
  const GoTarget &Target = *Real.Target;
  std::vector<std::string> Folders = Real.HeaderFolders;
  if (Folders.empty() && isHost(Target))
    Folders = {("/usr/include/" + Target.HeaderFolder).str(), "/usr/include"};
  const auto Has = [&](StringRef Header) {
    return llvm::any_of(
        Folders, [&](const std::string &Folder) { return Files.exists(Folder + "/" + Header); });
  };
  if (Target.isWindows() ? !Has("windows.h") : !Has("asm/types.h") || !Has("sys/socket.h"))
    return llvm::createStringError("the system headers for " + Target.name() +
                                   " are missing; on Debian, install " +
                                   (isHost(Target) ? "libc6-dev" : Target.HeaderPackage));
  if (Target.isWindows())
    // The processor's intrinsics have no structs, and would take a third of the time.
    return std::vector{"#define __X86INTRIN_H\n#define __IMMINTRIN_H\n#define "
                       "__EMMINTRIN_H\n#define __XMMINTRIN_H\n"
                       "#define UNICODE\n#define SECURITY_WIN32\n#define _WIN32_WINNT 0x0A00\n"
                       "#define NTDDI_VERSION 0x0AFFFFFF\n" +
                       includesOf(Win32Headers)};
  return std::vector{includesOf(KernelPrelude) + kernelIncludes(Folders, Files),
                     "#define _GNU_SOURCE\n" + includesOf(LibraryHeaders)};
}

} // namespace cgotidy
