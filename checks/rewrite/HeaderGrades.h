// What limits the fix of a mirror whose C struct comes from a header, and is not built with it.
#pragma once

#include "checks/rewrite/MirrorArranger.h"
#include "checks/safety/Pairing.h"

namespace cgotidy {

/// Arranged is what would become of the mirror.
Grading gradeHeaderMirror(const MirrorSightings &Sightings, const ArrangedMirror &Arranged,
                          const PairedProject &Pairing);

} // namespace cgotidy
