#include "checks/rewrite/GoEdits.h"

namespace cgotidy {

GoEditor::GoEditor(const PairedProject &Pairing) : Pairing(Pairing), Files(Pairing.Files) {
  for (const auto &Snapshot : Pairing.Snapshots)
    for (const GoLiteral &Literal : Snapshot->Go.Literals)
      if (Literal.Type)
        Literals[Literal.Type->id()].push_back(&Literal);
}

void GoEditor::rearrangeFields(const GoDeclaration &Declaration, const Arrangement &Fields,
                               BlankLines Blanks, EditList &Into) const {
  const std::string &File = Declaration.Where.File;
  const StringRef Text = Files.text(File);
  FieldList List{File, Text, Text, Declaration.Body, ListSyntax::GoFields, {}};
  std::vector<const GoFieldText *> Lines;
  for (const GoFieldText &Line : Declaration.Fields) {
    List.Items.push_back({Line.Whole, Line.Names});
    Lines.insert(Lines.end(), std::max<size_t>(1, Line.Names.size()), &Line);
    if (Line.Names.size() > 1 &&
        Files.text(File, {Line.Names.front().Begin, Line.Names.back().End}).contains('/'))
      Into.refuse({File, Line.Whole.Begin}, "a comment among these names cannot be moved");
  }

  std::vector<Placement> Placements;
  for (const ArrangedField &Field : Fields) {
    const StringRef Tag = Field.Original ? Text.slice(Lines[*Field.Original]->Type.End,
                                                      Lines[*Field.Original]->Whole.End)
                                         : "";
    Placements.push_back({Field.Original, Field.hasNewType()
                                              ? Field.Name + " " + Field.TypeSpelling + Tag.str()
                                              : ""});
  }
  rearrange(List, Placements, Blanks, Into);
}

/// The value with its comma, and its line if nothing else is on it.
static Range removalOf(StringRef Text, Range Value, unsigned Close) {
  if (const StringRef After = Text.slice(Value.End, Close).ltrim(" \t"); After.starts_with(","))
    Value.End = After.drop_front().ltrim(" \t").data() - Text.data();
  const unsigned Line = startOfLine(Text, Value.Begin);
  if (Value.End == endOfLine(Text, Value.End) && Text.slice(Line, Value.Begin).trim().empty())
    return {Line, static_cast<unsigned>(Value.End + newlineAt(Text, Value.End).size())};
  return Value;
}

void GoEditor::keyLiteral(const GoLiteral &Literal, const Arrangement *Fields,
                          EditList &Into) const {
  const std::string &File = Literal.Open.File;
  if (!Pairing.Project.mayEdit(File) || Pairing.Origins.generatorOf(File))
    return Into.refuse(Literal.Open, "this positional literal is in a generated or vendored file");
  if (Literal.Elements.size() != Literal.Type->Fields.size())
    return Into.refuse(Literal.Open,
                       "this positional literal does not have one value for each field");

  for (unsigned Index = 0; Index < Literal.Elements.size(); ++Index) {
    const GoLiteral::Element &Value = Literal.Elements[Index];
    const std::string &Name = Literal.Type->Fields[Index].Name;
    // A value for padding that changes its length would no longer be of the field's type.
    const bool Remains = !Fields || llvm::any_of(*Fields, [&](const ArrangedField &Field) {
      return Field.Original == Index && Field.Name == Name && (!Field.hasNewType() || Field.FromC);
    });
    if (Name != "_" && Remains)
      Into.Edits.push_back({File, {Value.Text.Begin, Value.Text.Begin}, {Name + ": "}, true});
    else if (Value.IsInert)
      Into.Edits.push_back(
          {File, removalOf(Files.text(File), Value.Text, Literal.Close), {}, true});
    else
      Into.refuse({File, Value.Text.Begin},
                  "this value is for a field that cannot be named, and is too much to drop");
  }
}

void GoEditor::keyLiterals(StringRef Id, const Arrangement *Fields, EditList &Into) const {
  for (const GoLiteral *Literal : Literals.lookup(Id))
    keyLiteral(*Literal, Fields, Into);
}

} // namespace cgotidy
