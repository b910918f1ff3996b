#include "plugin/clangd/Job.h"

namespace cgotidy {

static void transfer(Archive &IO, Document &Open) { IO(Open.Uri, Open.Text, Open.Version); }
static void transfer(Archive &IO, FixedFile &File) { IO(File.OldHash, File.OldStamp, File.Text); }
static void transfer(Archive &IO, QuickFix::InFile &File) { IO(File.Uri, File.Hash, File.Edits); }
static void transfer(Archive &IO, QuickFix &Fix) { IO(Fix.Title, Fix.IsSafe, Fix.ByPath); }
static void transfer(Archive &IO, ShownFinding &Found) {
  IO(Found.Place, Found.Diagnostic, Found.Fix);
}

static void transfer(Archive &IO, StructHover &Hover) {
  IO(Hover.File, Hover.Names, Hover.Whole, Hover.ByMember);
}

void transfer(Archive &IO, AnalysisJob &Job) {
  IO(Job.Open, Job.Taken, Job.ColumnUnit, Job.Workspace, Job.DatabaseFolder, Job.ExpectsFindings);
}

void transfer(Archive &IO, Assessment &Result) {
  IO(Result.Findings, Result.Remarks, Result.Complaints, Result.Watched, Result.IsFinal,
     Result.Fixes, Result.Hovers);
}

} // namespace cgotidy
