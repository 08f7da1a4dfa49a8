// What the server and its C# ask of each other. dotnet/Host/Operations.cs has the same lists in the same order.
// The comments give the arguments, and after an arrow the result.
#pragma once

#include <cstdint>

namespace parlor::script::csharp {

/// What the server asks of C#.
enum class Operation : std::int32_t {
  // These have no target.
  compile,  // the paths of the compiler, Roslyn and the libraries; name, folder, files, is_for_debugger -> Compiled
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

  // The target is an assembly, and an index is a place in its list of handlers.
  list_handlers,    // -> a list of ListedHandler
  check_arguments,  // index, args
  handle,           // index, sender, now, the parts of what that kind of handler gets -> what it returns

  // The target is an assembly, and these call its test class.
  test_outline,    // -> TestOutline
  test_options,    // -> options
  propose,         // view, seat -> command
  choose_control,  // view, seat -> control
  propose_input,   // saved, seat -> an input of a frame
  reshuffle,       // saved, a seat or null -> saved
  prepare,         // sender, now
  fix_arguments,   // index, args -> args
  answer,          // request -> its status and body, or null
  worth,           // a seat's data -> amounts by currency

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
  enter,          // seat, name, character
  character,      // seat -> character
  show,           // It makes the request `scene`.
  run_frame,      // an InputFrame
  applying_seat,  // -> the seat on whose input run_frame has just failed, or null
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
  frame_seed,     // -> seed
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

  // These are for handlers. An owner is a player's id, null for the sender, or true for everyone.
  load,           // key, owner -> a record, or null
  store,          // key, a record or null, owner
  add_to_wallet,  // currency, amount, reason, owner -> the balance, or null
  balance,        // currency, owner -> the balance
  http,           // request
  secret,         // name -> text
  sql,            // statement, values -> its rows and changes
  push,           // players or null, name, data
  send,           // player, [module or null, code, bytes]
  send_all,       // the same message
  send_others,    // the same message
};

}  // namespace parlor::script::csharp
