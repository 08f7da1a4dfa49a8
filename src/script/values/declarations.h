#pragma once

#include "script/values/shape.h"

namespace parlor::script {

/// A game's `fields`.
struct Declarations {
  Shape options;
  Shape view;
  Shape commands;
  Shape events;
  Shape control;
  Shape entity;
  Shape character;
  Shape creation;
};

/// Throws BadValue with the path to the mistake.
Declarations read_declarations(Node fields);
/// This is like read_declarations(), but reads a route's arguments or result. The record has no name. Either table may
/// be null.
Shape read_route_record(std::string_view path, Node fields, Node types);

}  // namespace parlor::script
