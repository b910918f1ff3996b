#include "checks/cache/Cache.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>

namespace cgotidy {

namespace fs = llvm::sys::fs;

static constexpr uint64_t MaxCacheBytes = uint64_t(512) << 20;
/// The only files that llvm::pruneCache() deletes.
static constexpr llvm::StringLiteral EntryPrefix = "/llvmcache-";

std::string defaultCacheFolder() {
  if (const std::string Chosen = llvm::sys::Process::GetEnv("CGO_TIDY_CACHE").value_or("");
      !Chosen.empty())
    return Chosen == "off" ? "" : realPath(Chosen);
  llvm::SmallString<128> Folder;
  return llvm::sys::path::cache_directory(Folder) ? (Folder + "/cgo-tidy").str() : "";
}

/// What the go command, pkg-config and Clang read.
static std::vector<std::string> variablesThatMatter() {
  std::vector<std::string> Settings;
  for (char **Entry = environ; *Entry; ++Entry) {
    const StringRef Name = StringRef(*Entry).split('=').first;
    if (Name.starts_with("GO") || Name.starts_with("PKG_CONFIG") ||
        (Name.starts_with("CGO_") && !Name.starts_with("CGO_TIDY")) ||
        Name.ends_with("_INCLUDE_PATH") ||
        llvm::is_contained({"PATH", "CC", "CPATH", "HOME", "XDG_CONFIG_HOME", "SDKROOT"}, Name))
      Settings.emplace_back(*Entry);
  }
  llvm::sort(Settings);
  return Settings;
}

Cache::Cache(std::string Folder, StringRef ScannerPath, const SourceFiles &Files)
    : Folder(std::move(Folder)), Files(Files), Current(Files) {
  Setting = joinAsKey(std::string(CGO_TIDY_VERSION " " LLVM_VERSION_STRING), ScannerPath.str(),
                      variablesThatMatter());
  const StringRef Beside = llvm::sys::path::parent_path(ScannerPath);
  for (const StringRef Part :
       {"cgo-tidy-scanner", "cgo-tidy-module.so", "../bin/cgo-tidy", "../bin/cgo-tidy-clangd"})
    if (fs::file_status Status; !fs::status(Beside + "/" + Part, Status))
      Setting +=
          joinAsKey(Status.getSize(), Status.getLastModificationTime().time_since_epoch().count());
}

Cache::~Cache() {
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::minutes(1);
  Policy.MaxSizeBytes = MaxCacheBytes;
  if (HasWritten)
    llvm::pruneCache(Folder, Policy);
}

/// Results from unsaved text have a place of their own, so as not to push out the others.
std::string Cache::entryPath(StringRef Key, bool IsUnsaved) const {
  const llvm::XXH128_hash_t Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Setting + Key.str()));
  return Folder + EntryPrefix.str() + llvm::utohexstr(Hash.high64, true, 16) +
         llvm::utohexstr(Hash.low64, true, 16) + (IsUnsaved ? "-unsaved" : "");
}

// An entry is the hash of its name and of the rest, the size of the stamps, the stamps, the value.
static constexpr size_t WordBytes = sizeof(uint64_t);

static uint64_t checksum(StringRef Path, StringRef Rest) {
  return llvm::xxh3_64bits(llvm::sys::path::filename(Path)) ^ llvm::xxh3_64bits(Rest);
}

void Cache::read(StringRef Key, Inputs *Used, function_ref<void(StringRef)> OnFound) const {
  for (const bool IsUnsaved : {false, true}) {
    if (Folder.empty() || (IsUnsaved && Files.overlay().empty()))
      return;
    const std::string Path = entryPath(Key, IsUnsaved);
    const auto Buffer = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                                    /*RequiresNullTerminator=*/false);
    const StringRef Entry = Buffer ? (*Buffer)->getBuffer() : "";
    if (Entry.size() < 2 * WordBytes ||
        Archive::decode<uint64_t>(Entry) != checksum(Path, Entry.substr(WordBytes)))
      continue;
    const auto Old = Archive::decode<Stamps>(Entry.substr(2 * WordBytes));
    if (!llvm::all_of(
            Old, [&](const auto &Input) { return Current.holds(Input.first(), Input.second); }))
      continue;

    Inputs InputsRead;
    for (const StringRef Input : Old.keys())
      InputsRead.addKey(Input);
    Files.addInputs(InputsRead);
    if (Used)
      Used->add(InputsRead);
    return OnFound(
        Entry.substr(2 * WordBytes + Archive::decode<uint64_t>(Entry.substr(WordBytes))));
  }
}

void Cache::write(StringRef Key, StringRef Bytes, const Inputs &Used) const {
  Files.addInputs(Used);
  if (Folder.empty() || Used.IsVolatile)
    return;
  const Stamps Now = Current.stampsOf(Used);
  if (llvm::any_of(Now, [](const auto &Stamp) { return Stamp.second == Unsettled; }) ||
      fs::create_directories(Folder))
    return;
  const std::string Path = entryPath(Key, llvm::any_of(Used.keys(), [&](StringRef Input) {
                                       return Files.overlayOf(pathOf(Input)) != nullptr;
                                     }));
  const std::string Head = Archive::encode(Now);
  const std::string Rest = Archive::encode<uint64_t>(Head.size()) + Head + Bytes.str();

  // This renames a temporary file, so other runs see the whole entry or none of it.
  llvm::consumeError(llvm::writeToOutput(Path, [&](llvm::raw_ostream &Out) {
    auto &File = static_cast<llvm::raw_fd_ostream &>(Out);
    (File << Archive::encode(checksum(Path, Rest)) << Rest).flush();
    // A stream that still has an error when it closes ends the program.
    const std::error_code Error = File.error();
    File.clear_error();
    return llvm::errorCodeToError(Error);
  }));
  HasWritten = true;
}

} // namespace cgotidy
