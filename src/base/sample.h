#pragma once

#include "parlor/random.h"
#include "parlor/schema.h"

namespace parlor {

/// Returns a random value that fits the type. About half of its parts are taken from the view, if the view has one of
/// their type. A game often allows just what it shows, such as a card in the hand, an item in the bag or a place
/// nearby.
Data sample(const Type& type, const Type& view_type, Node view, Random& random);

}  // namespace parlor
