#include "test/support/Fixtures.h"

#include "llvm/Support/FormatVariadic.h"

namespace cgotidy::test {

FileTexts example() { return filesUnder(SourceFolder + "/test/example"); }

FileTexts Pair::files() const {
  const std::string Head = "package m\n\n// #include \"s.h\"\nimport \"C\"\n\n";
  const std::string Header =
      "#pragma once\n#include <stdint.h>\n" + BeforeStruct + "struct s { " + Members + " };\n";
  if (Fields.empty())
    return {{"s.h", Header}, {"s.go", Head + "var value C.struct_s\n"}};
  return {{"s.h", Header},
          {"s.go", Head + "import \"unsafe\"\n\n" + BeforeMirror + "type S struct {\n" + Fields +
                       "\n}\n\nfunc Make() *C.struct_s { return "
                       "(*C.struct_s)(unsafe.Pointer(&S{})) }\n"}};
}

FileTexts with(FileTexts Files, const FileTexts &More) {
  for (const auto &[Name, Text] : More)
    Files[Name] = Text;
  return Files;
}

FileTexts under(const std::string &Folder, const FileTexts &Files) {
  FileTexts Moved;
  for (const auto &[Name, Text] : Files)
    Moved[Folder + "/" + Name] = Text;
  return Moved;
}

std::string compileCommands(const Scratch &Project, const Words &Sources, const Words &Flags) {
  llvm::json::Array Entries;
  for (const std::string &Source : Sources)
    Entries.push_back(llvm::json::Object{{"directory", Project.path()},
                                         {"file", Project.path(Source)},
                                         {"arguments", Words{"cc", "-c", Source} + Flags}});
  return llvm::formatv("{0}", llvm::json::Value(std::move(Entries)));
}

} // namespace cgotidy::test
