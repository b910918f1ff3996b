// Tells which C functions the link follows once for each call; see pairing/Frames.h.
#pragma once

#include "checks/csource/Locator.h"
#include "checks/facts/AddressFlow.h"

#include "clang/AST/Expr.h"

namespace cgotidy {

/// Whether it is a plain function of the project's that takes a `void *` or another carrier.
bool isHelper(const clang::FunctionDecl &Function, Locator &Places);

/// Carrier::Call for the slots of the function, as its own body sees them.
CallId ownCallOf(const clang::FunctionDecl &Function, Locator &Places);
/// Carrier::Call for the slots of the callee, as this call sees them.
CallId idOf(const clang::CallExpr &Call, Locator &Places);

/// The prototype of the function that a pointer leads to; null if it has none, or is variadic.
const clang::FunctionProtoType *callbackType(clang::QualType Pointer);
/// Whether the pointer is a helper's parameter that always holds the function which it was given.
bool isGivenCallback(const clang::Expr &Pointer, Locator &Places);

} // namespace cgotidy
