// What the server and its C# ask of each other. dotnet/Host/Operations.cs has the same lists in the same order.
// The comments give the arguments, and after an arrow the result.
#pragma once

#include <cstdint>

namespace parlor::script::csharp {

/// What the server asks of C#.
enum class Operation : std::int32_t {
  // These have no target.
  compile,  // the compiler's path, Roslyn's folder, name, folder, files, is_for_debugger -> Compiled
  load,     // an assembly's bytes -> its handle

  // The target is any handle.
  release,

  // The target is an assembly.
  outline,           // -> its game's Outline, or null
  complete_options,  // options -> options
  vet_control,       // control -> control
  create_character,  // creation -> character
  seats,             // options -> [min, max]
  blank_view,        // -> view
  start,             // options -> a match's handle
  restore,           // saved -> a match's handle
  upgrade,           // saved -> saved
  think,             // seat, level, view -> a command or a control

  // The target is a match.
  check,     // seat, command -> a Refusal, or null
  apply,     // seat, command
  on_timer,  // id
  on_seat,   // seat, the number of a SeatChange
  view,      // a seat or null -> view
  save,      // -> saved
  awaits,    // seat -> bool
  on_clock,  // seat
  steer,     // seat, control
  tick,
  on_resume,
  enter,      // seat, name, character
  character,  // seat -> character
  show,       // It makes the request `scene`.
};

/// What C# asks of the server during an operation.
enum class Request : std::int32_t {
  // The call itself answers these.
  result,  // It has the operation's result in place of arguments.
  log,     // text

  random,       // -> 64 bits
  out_of_time,  // -> bool
  scene,        // [id, at, entity] for each entity, and [seat, from] for each eye

  seats,      // -> count
  player,     // seat -> a SeatedPlayer, or null
  seat_data,  // seat -> data, or null

  first_seat,     // -> seat
  now,            // -> time
  tick,           // -> number
  lag,            // seat -> ticks
  set_timer,      // id, delay
  cancel_timer,   // id
  restart_clock,  // seat
  set_data,       // seat, data
  set_property,   // name, value
  emit,           // name, event
  emit_to,        // seat, name, event
  emit_except,    // seat, name, event
  finish,         // Result
  unrate,
};

}  // namespace parlor::script::csharp
