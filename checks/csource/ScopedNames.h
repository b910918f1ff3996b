// Tells the search of unread text (UnreadCode.h) which names stand for a struct there. The function
// around a skipped branch was compiled, so Clang knows the types that its tokens do not show:
//
//     for (auto &slot : slots) {
//     #ifdef JOURNAL
//       fwrite(&slot, sizeof slot, 1, journal);
//     #endif
#pragma once

#include "checks/csource/TypeReader.h"

namespace cgotidy {

/// Reads the parameters, variables and members that are in scope, if the body has unread parts.
void readNamesInScope(const clang::FunctionDecl &Function, TypeReader &Types, CUnit &Unit);
/// Reads a member, or a variable at file scope, if it is a library's container of a struct.
void readContainer(const clang::ValueDecl &Variable, TypeReader &Types, CUnit &Unit);
/// Reads a constant at file scope, if its value comes from a struct's size.
void readNamedSize(const clang::ValueDecl &Constant, const clang::Expr &Value, TypeReader &Types,
                   CUnit &Unit);

} // namespace cgotidy
