// Layouts as JSON.

#include "plugin/cli/LayoutView.h"
#include "plugin/cli/Printing.h"

namespace cgotidy {

using llvm::json::OStream;

static void writeCell(const LayoutCell &Cell, OStream &Json) {
  if (!Cell.IsHole) {
    Json.attribute("name", jsonText(Cell.Name));
    Json.attribute("type", jsonText(Cell.Type));
  }
  Json.attribute("offset", Cell.Offset);
  Json.attribute("size", Cell.Size);
  if (Cell.BitWidth) {
    Json.attribute("bit_offset", Cell.BitOffset);
    Json.attribute("bit_width", *Cell.BitWidth);
  }
  if (!Cell.GoEquivalent.empty())
    Json.attribute("go_equivalent", jsonText(Cell.GoEquivalent));
  if (Cell.Disagrees)
    Json.attribute("disagrees", true);
}

static void writeColumn(const LayoutColumn &Column, OStream &Json) {
  if (!Column.Evidence.empty()) {
    Json.attribute("go_type", Column.GoName);
    Json.attribute("go_package", Column.Package);
    Json.attribute("evidence", Column.Evidence);
  }
  Json.attribute("size", Column.Size);
  Json.attribute("align", Column.Align);
  Json.attribute("pointer_bytes", Column.PointerBytes);
  for (const bool Holes : {false, true}) {
    Json.attributeArray(Holes ? "holes" : "fields", [&] {
      for (const LayoutCell &Cell : Column.Cells)
        if (Cell.IsHole == Holes)
          Json.object([&] { writeCell(Cell, Json); });
    });
  }
}

static void writeView(const LayoutView &View, OStream &Json) {
  Json.attribute("c_type", jsonText(View.Name));
  Json.attribute("target", View.Target->name());
  Json.attribute("headers", View.HeaderKind);
  Json.attribute("frozen", View.IsFrozen);
  if (View.IsFrozen)
    Json.attribute("frozen_because",
                   llvm::json::Array(llvm::map_range(
                       View.OwnerReasons, [](const Note &Why) { return jsonText(Why.Message); })));
  if (!View.WhyNotJudged.empty())
    Json.attribute("not_judged", jsonText(View.WhyNotJudged));
  Json.attributeObject("c", [&] { writeColumn(View.C, Json); });
  if (View.Cgo)
    Json.attributeObject("cgo", [&] { writeColumn(*View.Cgo, Json); });
  else
    Json.attribute("cgo", nullptr);
  Json.attributeArray("mirrors", [&] {
    for (const LayoutColumn &Column : View.Mirrors)
      Json.object([&] { writeColumn(Column, Json); });
  });
  if (View.Best && !View.Best->Names.empty())
    Json.attribute("best_order", llvm::json::Object{{"fields", View.Best->Names},
                                                    {"size", View.Best->Size},
                                                    {"pointer_bytes", View.Best->PointerBytes}});
}

void printLayoutsAsJson(ArrayRef<LayoutView> Views, llvm::raw_ostream &Out) {
  OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    Json.attributeArray("structs", [&] {
      for (const LayoutView &View : Views)
        Json.object([&] { writeView(View, Json); });
    });
  });
  Out << "\n";
}

} // namespace cgotidy
