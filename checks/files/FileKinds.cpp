#include "checks/files/FileKinds.h"

#include "llvm/Support/Path.h"

namespace cgotidy {

FileKind kindOfFile(StringRef Path) {
  // Names and endings, in lower case.
  static const StringMap<FileKind> Kinds = [] {
    const std::pair<FileKind, StringRef> Rows[] = {
        {FileKind::Script,
         ".py .pyi .ipynb .rb .pl .pm .php .lua .r .tcl .js .mjs .cjs .ts .tsx .jsx .vue .svelte "
         ".gradle .groovy .nix .awk jenkinsfile vagrantfile rakefile gemfile"},
        {FileKind::Data,
         ".css .scss .less .map .json .jsonc .json5 .jsonl .ndjson .geojson .toml .xml .plist .csv "
         ".tsv .ini .cfg .conf .env .properties .sql .lock .hcl .tf .service .desktop .po .pot "
         ".dat .bin .db .sqlite .parquet .pcap .prof .out .pem .txt caddyfile .proto .thrift "
         ".graphql"},
        {FileKind::Page, ".html .htm"},
        {FileKind::Shell,
         ".sh .bash .zsh .fish .bat .cmd .ps1 .dockerfile dockerfile containerfile justfile "
         "earthfile .envrc .ac"},
        {FileKind::Make, "makefile gnumakefile .mk .mak .make .am"},
        {FileKind::CMake, "cmakelists.txt .cmake"},
        {FileKind::BuildCalls, "build buck .bazel .bzl meson.build"},
        {FileKind::Yaml, ".yml .yaml"},
        {FileKind::IdeProject, ".vcxproj .vcproj .filters .pbxproj .cbp"}};
    StringMap<FileKind> All;
    for (const auto &[Kind, Names] : Rows)
      for (const StringRef Name : llvm::split(Names, ' '))
        All[Name] = Kind;
    return All;
  }();
  const std::string Name = llvm::sys::path::filename(Path).lower();
  // `Makefile.linux` and `Dockerfile.dev` are known by the start of their names.
  const StringRef Start = StringRef(Name).split('.').first;
  for (const StringRef Part : {StringRef(Name), llvm::sys::path::extension(Name),
                               Start == "makefile" || Start == "dockerfile" ? Start : ""})
    if (const auto Found = Kinds.find(Part); Found != Kinds.end())
      return Found->second;
  return FileKind::Code;
}

} // namespace cgotidy
