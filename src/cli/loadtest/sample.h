#pragma once

#include "parlor/random.h"
#include "parlor/schema.h"

namespace parlor::loadtest {

/// Some value that fits the type. About half of its parts are taken from the view, where that has one of their type,
/// since what a game allows is so often what it shows: a card in the hand, an item in the bag, a place nearby.
Data sample(const Type& type, const Type& view_type, Node view, Random& random);

}  // namespace parlor::loadtest
