// What files that are not code, and C that no compiler saw, make of a fix.

#include "test/support/Grades.h"

namespace cgotidy::test {
namespace {

using Texts = std::vector<std::pair<std::string, std::string>>;

std::string beside(const FileTexts &Files, const std::string &Options = "") {
  Setting Around{Files, "void rec_fill(struct rec *r);\nextern struct rec config;", "", "",
                 Options};
  Around.Files["rec.c"] =
      "#include \"rec.h\"\nstruct rec config;\nvoid rec_fill(struct rec *r) { r->id = 1; }\n";
  return verdictOn(Around);
}

TEST(NotCode, BuildFilesMayListTheHeader) {
  EXPECT_THAT(
      beside({{"Makefile",
               "# rec.h is the interface\nHEADERS = util.h \\\n\trec.h\nALL := $(HEADERS) rec.c\n"
               "%.o: %.c $(HEADERS)\n\t@mkdir -p out\n\t$(CC) -c $< -o $@\n"
               "app: $(ALL)\n\tcd . && gcc -o $@ $^\nfmt:\n\tclang-format -i rec.h\n"},
              {"CMakeLists.txt",
               "set(SOURCES\n  rec.c # (the library)\n  rec.h)\nlist(APPEND ALL ${SOURCES})\n"
               "add_library(rec STATIC ${ALL})\nadd_custom_target(fmt COMMAND clang-format -i "
               "rec.h)\n"},
              {"meson.build",
               "sources = files(\n  'rec.c',\n  'rec.h',\n)\nstatic_library('rec', sources)\n"},
              {"BUILD", "filegroup(name = \"hdrs\", srcs = [\"rec.h\"])\ncc_library(name = "
                        "\"rec\", hdrs = [\":hdrs\"])\n"},
              {".ci/push.yml", "on:\n  push:\n    paths:\n    - rec.h\njobs:\n  - name: Check "
                               "rec.h\n    run: cc -fsyntax-only rec.h\n"
                               "    key: ${{ hashFiles('rec.h') }}\n"},
              {"lint.sh", "#!/bin/sh\ncppcheck rec.h\n"},
              {"rec.vcxproj", "<ClInclude Include=\"rec.h\" />\n"}}),
      is("safe"));
}

TEST(NotCode, BuildFilesMayNotHandItToAnotherProgram) {
  for (const auto &[Path, Text] :
       Texts{{"Makefile", "gen:\n\tswig -python rec.h\n"},
             {"Makefile", "bind: rec.h\n\tbindgen $< > out.rs\n"},
             {"Makefile", "bind: \\\n  rec.h\n\tbindgen $(<) > out.rs\n"},
             {"Makefile", "bind: rec.c rec.h\n\t$(CC) -c $^ && ./generate $^\n"},
             {"Makefile", "../bind/rec.py: rec.h\n\t./generate\n"},
             {"Makefile", "H = rec.h\ngen:\n\t./generate ${H:.c=.h}\n"},
             {"Makefile", "gen:\n\tsed 's/ #.*//' rec.h > fields.txt\n"},
             {"Makefile", "gen:\n\t./offsets_test rec.h\n"},
             {"Makefile", "bind.py: rec.h\n\t./generate\n"},
             {"Makefile", "H = rec.h\nALL = $(H)\ndist:\n\ttar cf dist.tar $(ALL)\n"},
             {"Makefile", "gen:\n\t$(CC) -E rec.h | ./generate\n"},
             {"Makefile", "gen:\n\t$(CC) -c rec.c && ./generate rec.h\n"},
             {"CMakeLists.txt", "configure_file(rec.h ${OUT}/copy.h COPYONLY)\n"},
             {"CMakeLists.txt",
              "set(H rec.h)\nadd_custom_command(OUTPUT x.py COMMAND ctypesgen ${H})\n"},
             {"CMakeLists.txt", "target_sources(rec PUBLIC FILE_SET HEADERS FILES rec.h)\n"},
             {"meson.build", "h = files('rec.h')\ncustom_target('x', input: h)\n"},
             {"BUILD.bazel", "genrule(name = \"x\", srcs = [\"rec.h\"])\n"},
             {"ci.yml", "steps:\n  - run: |\n      bindgen rec.h\n"},
             {"ci.yml", "steps:\n  - with:\n      path: rec.h\n"},
             {"gen.sh", "echo '#include \"rec.h\"' > x.c\n"},
             {"gen.py", "parse('rec.h')\n"}})
    EXPECT_THAT(beside({{Path, Text}}), is("unsafe", "names 'rec.h'")) << Text;
}

TEST(NotCode, AWordNeedsAWayIn) {
  EXPECT_THAT(beside({{"a.py", "for rec in rows: print(rec, config)\n"},
                      {"a.json", "{\"rec\": 1, \"config\": 2}"},
                      {"a.html", "<script>go()</script><p>rec_fill(struct rec *) in rec.h</p>"},
                      {"b.py", "  # This is like rec_fill(), in rec.h.\n"},
                      {"a.proto", "message rec { int64 id = 1; }"},
                      {"configure.ac", "AC_INIT([rec], [1.0])"},
                      {"tool", "#!/bin/sh\nrec=1 config=2\n"}}),
              is("safe"));
  for (const auto &[Path, Text] : Texts{{"a.py", "ffi.new('struct rec *')"},
                                        {"a.py", "lib.rec_fill(buffer)"},
                                        {"a.py", "c_char.in_dll(lib, 'config')"},
                                        {"a.py", "class rec(Structure): pass"},
                                        {"a.sh", "echo 'rec{1, 2, 3}'"},
                                        {"a.zig", "c.rec"},
                                        {"a.html", "<p>Hi</p><script>wasm.rec_fill(0)</script>"},
                                        {"a.py", "source = '''\n# define FILL rec_fill\n'''"},
                                        {"a.unknown", "rec"}})
    EXPECT_THAT(beside({{Path, Text}}), is("unsafe", "is not read as code")) << Text;
}

TEST(NotCode, TheOptionRulesFilesOut) {
  const FileTexts Files = {{"notes/a.zig", "c.rec"}, {"b.py", "lib.rec_fill(r)"}};
  EXPECT_THAT(beside(Files, "cgo.NotCode: 'notes; *.py'"), is("safe"));
  EXPECT_THAT(beside(Files, "cgo.NotCode: notes"), is("unsafe", "rec_fill"));
  EXPECT_THAT(
      check({"struct s { int a; };", "var _ C.struct_s", {}, "cgo.NotCode: nowhere"}).Warnings,
      ElementsAre("'nowhere' in cgo.NotCode matches no file or folder"));
}

TEST(NotCode, EveryReasonComesInOneRun) {
  EXPECT_THAT(
      beside({{"a.py", "lib.rec_fill(r)"}, {"b.y", "#include \"rec.h\""}, {"c.zig", "c.rec"}}),
      testing::AllOf(is("unsafe", "names 'rec_fill'"), HasSubstr("names 'rec.h'"),
                     HasSubstr("names 'rec'")));
}

/// The same statements in a branch that is skipped, and in a file for another system.
void expectOfUnread(const std::string &Code, const testing::Matcher<std::string> &Verdict) {
  const std::string Head =
      "#include \"rec.h\"\nstruct rec *use(struct rec *r, struct rec *other, void *any) {\n";
  EXPECT_THAT(beside({{"use.c", Head + "#ifdef OTHER\n" + Code + "\n#endif\nreturn r;\n}\n"}}),
              Verdict)
      << Code;
  EXPECT_THAT(
      beside({{"use_windows.c", "#include <windows.h>\n" + Head + Code + "\nreturn r;\n}\n"}}),
      Verdict)
      << Code;
}

TEST(UnreadC, MayNameMembersAndCopyWholeValues) {
  expectOfUnread(
      "gauge(\"port\", r->port + (*other).kind, config.name[0]); r[1].id = (long)GetTickCount();\n"
      "if (!r || r == other) return other;\n"
      "struct rec copy = *r, *fresh = (struct rec *)malloc(sizeof(struct rec));\n"
      "if (r->kind) { NOTE(r->id) } else { NOTE(0) }\n"
      "int primes[] = {2, 3}; const char *text = (const char *)name_of(primes[0]);\n"
      "*other = copy; fresh = NULL; (void)r; rec_fill(&copy); memset(r, 0, sizeof *r);\n"
      "fresh = HeapAlloc(heap, 0, sizeof *r); ZeroMemory(fresh, sizeof *fresh); HeapFree(heap, 0, "
      "fresh);\n"
      "ASSERT_NE(r, nullptr); assert_non_null(other); InterlockedIncrement(&r->id);\n"
      "strcpy(r->name, \"abc\"); copy = (struct rec){.kind = 1}; free(fresh);",
      is("safe"));
}

TEST(UnreadC, AnyOtherFormLowersTheGrade) {
  for (const char *Code :
       {"SendIt(r);", "ASSERT_NE(r, any);", "ZeroMemory(r, 8);", "EXPECT_TRUE((&r->kind)[2] == 0);",
        "any = r;", "LPVOID p = (LPVOID)r;", "r = any;", "rec_fill(buffer);", "step(&r->port);",
        "short *p = &r->port;", "length = sizeof *r;", "struct { void *p; } box = {.p = r};",
        "memset(r, 0, 8);", "(*hook)(other + 1);", "__asm__(\"\" :: \"r\"(r));",
        "extern char config[];"})
    expectOfUnread(Code, testing::AnyOf(is("unsafe"), is("none")));
}

TEST(UnreadC, WhatDependsOnTheOrderWithholdsTheFix) {
  for (const char *Code :
       {"struct rec x = {1, 2, 3};", "*r = (struct rec){1, 2};", "struct rec all[] = {{1, 2}};",
        "fwrite(r, sizeof *r, 1, out);", "assert(sizeof(struct rec) == 24);"})
    expectOfUnread(Code, is("none"));
}

TEST(UnreadC, FollowsWhatLeadsToTheStruct) {
  const std::string Start = "#include <windows.h>\n#include \"rec.h\"\n";
  for (const char *Code :
       {"static struct rec last;\nvoid f(void) { Send(&last); }\n",
        "typedef struct { int n; struct rec r; } box;\nvoid f(box *b) { Send(b); }\n",
        "void dump(void *p, int n) { WriteFile(out, p, n, 0, 0); }\n"})
    EXPECT_THAT(beside({{"use_windows.c", Start + Code}}), Not(is("safe"))) << Code;
  for (const char *Code :
       {"struct box { struct rec *held; };\nvoid f(struct box *b) {\n#ifdef "
        "OTHER\nSend(b->held);\n#endif\n}\n",
        "void f(struct rec *r) {\nvoid *p = r;\n#ifdef OTHER\nSend(p);\n#endif\n}\n"})
    EXPECT_THAT(beside({{"use.c", std::string("#include \"rec.h\"\n") + Code}}),
                is("unsafe", "'Send'"))
        << Code;
}

TEST(UnreadC, AStaticFunctionsVoidPointerHoldsOnlyWhatLosesItsType) {
  const auto With = [](const std::string &Read, const std::string &Unread = "") {
    return beside({{"use.c", "#include <stdlib.h>\n#include \"rec.h\"\n" + Read},
                   {"use_windows.c", "#include <windows.h>\n#include \"rec.h\"\n"
                                     "static void dump(void *p) { Send((char *)p); }\n"
                                     "void start(void) { Listen(dump); }\n" +
                                         Unread}});
  };
  EXPECT_THAT(With("void f(void) { struct rec *r = malloc(sizeof *r); free(r); }\n"), is("safe"));
  EXPECT_THAT(With("static void keep(void *p) {}\nvoid (*hook)(void *) = keep;\n"
                   "void f(struct rec *r) { hook(r); }\n"),
              is("unsafe", "not compiled here"));
  for (const char *Code :
       {"void g(struct rec *r) { dump(r); }\n",
        "void g(struct rec *r) { pthread_create(&thread, 0, dump, r); }\n",
        "static void trace(int n, ...) {}\nvoid g(struct rec *r) { trace(1, r); }\n"})
    EXPECT_THAT(With("", Code), Not(is("safe"))) << Code;
}

TEST(UnreadC, MayMakeClearAndDeleteWholeValues) {
  const auto InCxx = [](const std::string &Code) {
    return beside({{"use_windows.cc", "#include <windows.h>\n#include \"rec.h\"\n"
                                      "void f(rec *r, int n) { " +
                                          Code + " }\n"}});
  };
  for (const char *Code : {"rec *own = new rec; delete own;", "r = new rec(); delete(r);",
                           "r = new rec[n]; delete[] r;", "memset(r, 0, (n * sizeof(rec)));",
                           "std::unique_lock lock{guard, std::defer_lock};"})
    EXPECT_THAT(InCxx(Code), is("safe")) << Code;
  for (const char *Code :
       {"r = new rec(1, 2);", "r = new rec{1, 2};", "void *p = new rec;", "r = new (bytes) rec;",
        "memset(r, 0, sizeof(rec) / 2);", "memset(r, 0, half(sizeof(rec)));",
        "memset(r, 0, n * sizeof(r));", "std::vector<rec> all{{1, 2}};",
        "std::vector<decltype(*r)> all{{1, 2}};"})
    EXPECT_THAT(InCxx(Code), Not(is("safe"))) << Code;
}

/// SKIPPED stands for the code in a branch that this build leaves out.
std::string withSkipped(std::string Code, const std::string &Skipped) {
  Code.replace(Code.find("SKIPPED"), 7, "\n#ifdef OTHER\n" + Skipped + "\n#endif\n");
  return beside(
      {{"use.cc", "#include <memory>\n#include <vector>\nextern \"C\" {\n#include \"rec.h\"\n}\n" +
                      Code + "\n"}});
}

TEST(UnreadC, KnowsTheTypesThatOnlyTheCompilerSees) {
  const Texts Cases = {
      {"struct log { rec last; void put(); };\nvoid log::put() { SKIPPED }", "Send(&last);"},
      {"struct entry : rec { void put() { SKIPPED } };", "Send(this);"},
      {"void f(const std::vector<rec> &all) { SKIPPED }", "Send(all.data());"},
      {"void f(std::unique_ptr<rec> one) { SKIPPED }", "Send(one.get());"},
      {"rec slots[2];\nvoid f() { for (auto &slot : slots) { SKIPPED } }", "Send(&slot);"},
      {"template <class T> void put(T &value) { SKIPPED }\nvoid f(rec &r) { put(r); }",
       "Send(&value);"},
      {"template <class T> void put(T &) {}\nvoid f(rec &r, int n) { put(n); SKIPPED }", "put(r);"},
      {"rec slots[2];\n#define SLOT(i) (&slots[i])\nvoid f() { SLOT(0)->id = 1; SKIPPED }",
       "Send(SLOT(1));"},
      {"enum { Bytes = sizeof(rec) };\nvoid f() { SKIPPED }", "if (Bytes == 24) Stop();"},
      {"struct log { rec last; void put(); };\nSKIPPED", "void log::put() { Send(&last); }"},
      {"struct guard { void *held; ~guard(); };\nvoid f(guard &g, rec *r) { g.held = r; }\nSKIPPED",
       "guard::~guard() { Send(held); }"},
      {"namespace state { rec current; }\nvoid f() { SKIPPED }", "Send(&state::current);"},
      {"std::vector<rec> all;\nvoid f() { SKIPPED }", "Send(all.data());"},
      {"struct sink { virtual void put(void *) {} };\nvoid f(sink &s, rec *r) { s.put(r); "
       "}\nSKIPPED",
       "struct out : sink { void put(void *p) override { Send(p); } };"},
      {"void drop(void *) {}\nvoid (*hook)(void *) = drop;\nvoid f(rec *r) { hook(r); }\nSKIPPED",
       "static void out(void *p) { Send(p); }"},
      {"SKIPPED", "static void put(LPCVOID p) { Send(p); }\nvoid f(rec *r) { put(r); }"},
      {"struct other { int items; };\nSKIPPED",
       "struct batch { rec *items; };\nvoid f(batch *b) { Send(b->items); }"}};
  for (const auto &[Code, Skipped] : Cases) {
    EXPECT_THAT(withSkipped(Code, ""), is("safe")) << Code;
    EXPECT_THAT(withSkipped(Code, Skipped), Not(is("safe"))) << Code;
  }
  EXPECT_THAT(withSkipped(Cases[0].first, "metric(last.port);"), is("safe"));
  EXPECT_THAT(withSkipped(Cases[1].first, "auto later = [this] { note(); };"), is("safe"));
  EXPECT_THAT(withSkipped(Cases[2].first, "for (auto &one : all) metric(one.port);"), is("safe"));
  EXPECT_THAT(withSkipped(Cases[2].first, "for (auto &one : all) Send(&one);"), is("unsafe"));
  EXPECT_THAT(withSkipped(Cases[7].first, "metric(SLOT(1)->port);"), is("safe"));
}

TEST(UnreadC, KeepsWhatOtherFilesSay) {
  EXPECT_THAT(
      beside({{"win/own.h", "#include <windows.h>\n#include \"../rec.h\"\nstruct context { HANDLE "
                            "h; struct rec last; };\n"},
              {"win/io.c", "#include \"own.h\"\nvoid f(struct context *c) { Send(&c->last); }\n"}}),
      Not(is("safe")));
  EXPECT_THAT(
      beside({{"table.c", "#include \"rec.h\"\nstruct rec all[] = {\n#include \"rows.inc\"\n};\n"},
              {"rows.inc", "{1, 0, 2},\n#ifdef OTHER\n{3, 0, 4},\n#endif\n"}}),
      is("unsafe", "included in a table"));
  EXPECT_THAT(beside({{"tools/table.c", "int puts(const char *);\nint main(void) { puts(\"#include "
                                        "<rec.h>\"); puts(\"struct rec one = {1, 2};\"); }\n"}}),
              is("unsafe", "may be generated here"));
  EXPECT_THAT(beside({{"tools/stub.c", "const char *start = \"#include <rec.h>\", *body = \"int "
                                       "f(struct rec *r) { return r->id; }\";\n"}}),
              is("safe"));
}

TEST(UnreadC, MayBeHandedItAsAVoidPointer) {
  const auto Dumping = [](const std::string &Code) {
    return beside(
        {{"use.c",
          "#include \"rec.h\"\nvoid dump(const void *p);\nvoid f(struct rec *r) { dump(r); }\n"},
         {"dump.c", "static const void *last;\nstatic struct { const void *kept; } state;\n"
                    "void dump(const void *p) { last = p; state.kept = p; }\n" +
                        Code}});
  };
  EXPECT_THAT(
      Dumping("void g(void) {\n#ifdef OTHER\nif (last) printf(\"%p\", state.kept);\n#endif\n}\n"),
      is("safe"));
  for (const char *Code :
       {"void g(void) {\n#ifdef OTHER\nfwrite(last, 1, 24, out);\n#endif\n}\n",
        "void g(void) {\n#ifdef OTHER\nputchar(*(char *)state.kept);\n#endif\n}\n",
        "#ifdef OTHER\nvoid dump(cookie_t p) { Send(p); }\n#endif\n"})
    EXPECT_THAT(Dumping(Code), is("unsafe", "in a branch that this build skips")) << Code;
  EXPECT_THAT(
      beside({{"use.c",
               "#include \"rec.h\"\nvoid dump(void *p) {}\nvoid f(struct rec *r) { dump(r); }\n"},
              {"c/dump.S", "dump:\n"}}),
      is("unsafe", "names 'dump'"));
}

TEST(UnreadC, AMacroMayStartWithAList) {
  EXPECT_THAT(beside({{"use.c", "#include \"rec.h\"\n#define BOTH {1, (struct rec){1, 2}}\n"}}),
              is("none", "never expanded"));
}

TEST(UnreadC, AMacroMayHaveAnotherDefinition) {
  const auto Using = [](const std::string &Macros, const std::string &Code) {
    return beside({{"use.c", "#include <string.h>\n#include \"rec.h\"\n" + Macros +
                                 "void f(struct rec *r) { " + Code + " }\n"}});
  };
  const std::string Trace =
      "#ifdef DEBUG\n#define TRACE(p) hexdump(p)\n#else\n#define TRACE(p)\n#endif\n";
  EXPECT_THAT(Using(Trace, "TRACE(r->port);"), is("safe"));
  EXPECT_THAT(Using("#ifdef DEBUG\n#define SHOW(p, ...) printf(\"%d %s\", (p)->kind, __VA_ARGS__)\n"
                    "#else\n#define SHOW(p, ...)\n#endif\n",
                    "SHOW(r, r->name);"),
              is("safe"));
  for (const auto &[Macros, Code] :
       Texts{{Trace, "TRACE(r);"},
             {Trace + "#define ENTER(p) TRACE(p)\n", "ENTER(r);"},
             {"#ifndef KEY\n#define KEY(p) (p)->kind\n#endif\n", "r->id = KEY(r);"},
             {"#ifndef WIPE\n#define WIPE sizeof(struct rec)\n#endif\n", "memset(r, 0, WIPE);"},
             {"#ifdef FAST\n#define WIPE 16\n#else\n#define WIPE sizeof(struct rec)\n#endif\n",
              "memset(r, 0, WIPE);"}})
    EXPECT_THAT(Using(Macros, Code), is("unsafe", "only one of a macro's definitions")) << Macros;
}

TEST(NotCode, APatternMayNameTheHeader) {
  const auto Beside = [](const std::string &Makefile) {
    return verdictOn(
        {{{"include/more.h", "struct more { struct rec all[2]; };\n"}, {"Makefile", Makefile}},
         "#include \"include/more.h\""});
  };
  EXPECT_THAT(Beside("rec.o: $(wildcard include/*.h)\n"), is("safe"));
  EXPECT_THAT(Beside("fields:\n\tawk -f fields.awk c/../include/*.h\n"),
              is("unsafe", "names 'include/*.h'"));
}

} // namespace
} // namespace cgotidy::test
