#pragma once

#include "chain/chain_kind.hpp"

namespace tangible {

/// The elements, the command and the library are all made from these two.
const ChainKind& hand_chain();
const ChainKind& object_chain();

}  // namespace tangible
