// Results kept on disk with the stamps of their inputs. Whatever is wrong with
// an entry or with the folder, the only effect is that the work is done again.
#pragma once

#include "checks/cache/Archive.h"
#include "checks/cache/Stamps.h"

#include <atomic>

namespace cgotidy {

/// $CGO_TIDY_CACHE, or else cgo-tidy in the user's cache folder. Empty if that is "off".
std::string defaultCacheFolder();

class Cache {
public:
  /// An empty Folder keeps nothing. An entry serves only the installation that
  /// wrote it, with the same environment.
  Cache(std::string Folder, StringRef ScannerPath, const SourceFiles &Files);
  Cache(const Cache &) = delete;
  Cache &operator=(const Cache &) = delete;
  /// Deletes the entries that were used longest ago, if there are too many.
  ~Cache();

  /// Both add the result's inputs to those of the files.
  template <typename T> std::optional<T> find(StringRef Key, Inputs *Used = nullptr) const {
    std::optional<T> Value;
    read(Key, Used, [&](StringRef Bytes) { Value = Archive::decode<T>(Bytes); });
    return Value;
  }
  /// Returns the value as find() will, so that a first run and a second cannot differ.
  template <typename T> T keep(StringRef Key, const T &Value, const Inputs &Used) const {
    const std::string Bytes = Archive::encode(Value);
    write(Key, Bytes, Used);
    return Archive::decode<T>(Bytes);
  }

private:
  void read(StringRef Key, Inputs *Used, function_ref<void(StringRef)> OnFound) const;
  void write(StringRef Key, StringRef Bytes, const Inputs &Used) const;
  std::string entryPath(StringRef Key, bool IsUnsaved) const;

  std::string Folder;
  const SourceFiles &Files;
  Stamper Current;
  std::string Setting;
  mutable std::atomic<bool> HasWritten = false;
};

} // namespace cgotidy
