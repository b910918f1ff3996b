// Keeps the meaning of C and C++ initialisers when a struct is reordered.
#pragma once

#include "checks/layout/Projection.h"
#include "checks/rewrite/CCode.h"
#include "checks/rewrite/Edit.h"

namespace cgotidy {

/// C gets designators. C++ allows those only in the members' order, and C89 not
/// at all, so wherever either may compile the list, the values move instead.
class InitializerEditor {
public:
  InitializerEditor(const PairedProject &Pairing, const CCode &Source, const ProjectRoots &Project);

  /// Changes holds the record's new order, and those decided before it.
  void follow(const std::string &RecordId, const Rearrangements &Changes, EditsById &Into) const;

private:
  /// One place in the text, with every compile's reading of it.
  struct Site {
    std::vector<const Initializer *> Compilations;
    /// Set when the braces are in a macro's definition.
    const MacroDefinition *Macro = nullptr;
    /// The macro is also expanded where it is no list of this kind.
    bool HasOtherUses = false;
  };
  void editSite(const Site &Place, const std::string &RecordId, const Rearrangements &Changes,
                EditsById &ById) const;

  const CCode &Source;
  const ProjectRoots &Project;
  const Builds &OtherBuilds;
  std::map<Location, Site> Sites;
  StringMap<std::vector<const Site *>> SitesByRecord;
  StringSet<> ObjectLikeMacros;
};

} // namespace cgotidy
