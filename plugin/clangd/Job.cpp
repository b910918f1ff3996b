#include "plugin/clangd/Job.h"

namespace cgotidy {

static void transfer(Archive &IO, Document &Open) { IO(Open.Uri, Open.Text, Open.Version); }
static void transfer(Archive &IO, FixedFile &File) { IO(File.OldHash, File.OldStamp, File.Text); }
static void transfer(Archive &IO, QuickFix::InFile &File) { IO(File.Uri, File.Hash, File.Edits); }
static void transfer(Archive &IO, QuickFix &Fix) { IO(Fix.Title, Fix.IsSafe, Fix.ByPath); }
static void transfer(Archive &IO, Shown &Found) { IO(Found.Place, Found.Diagnostic, Found.Fix); }

static void transfer(Archive &IO, StructHover &Hover) {
  IO(Hover.File, Hover.Names, Hover.Whole, Hover.ByMember);
}

void transfer(Archive &IO, Job &Asked) {
  IO(Asked.Open, Asked.Taken, Asked.Counted, Asked.Workspace, Asked.DatabaseFolder,
     Asked.ExpectsFindings);
}

void transfer(Archive &IO, Assessment &Given) {
  IO(Given.Findings, Given.Remarks, Given.Complaints, Given.Watched, Given.IsFinal, Given.Fixes,
     Given.Hovers);
}

} // namespace cgotidy
