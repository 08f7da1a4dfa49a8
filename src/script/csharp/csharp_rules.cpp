#include "script/csharp/csharp_rules.h"

#include "parlor/context.h"
#include "script/csharp/csharp_match.h"
#include "script/csharp/room_requests.h"
#include "script/games.h"

namespace parlor::script::csharp {
namespace {

class CSharpRules final : public Rules {
 public:
  CSharpRules(std::shared_ptr<const Assembly> assembly, Outline outline)
      : Rules({{assembly_file, assembly->bytes}}), assembly_(std::move(assembly)), outline_(std::move(outline)) {}

  std::shared_ptr<const Rules> with_files(Files other) const override {
    return stored_rules(assembly_->name, std::move(other));
  }
  const Info& info() const override { return outline_.info; }
  Schema schema() const override { return outline_.schema; }
  bool has_turns() const override { return outline_.has_turns; }
  bool has_bot() const override { return outline_.has_bot; }
  bool is_judge() const override { return outline_.info.frame_sync; }
  FrameSettings frame_settings(Node /*options*/) const override { return outline_.frame_settings; }

  Data complete_options(Node given) const override { return game().call(Operation::complete_options, {}, given); }
  Data vet_control(Node given) const override { return game().call(Operation::vet_control, {}, given); }
  Data create_character(Node creation) const override {
    try {
      return game().call(Operation::create_character, {}, creation);
    } catch (const Refused& refusal) {
      throw BadValue(refusal.what());
    }
  }

  SeatRange seats(Node options) const override {
    const auto [min, max] = decode<std::array<int, 2>>(game().call(Operation::seats, {}, options).node());
    return {min, max};
  }
  Data blank_view() const override { return blank_view_; }
  std::unique_ptr<Match> start(Node options, Step& step) const override {
    return std::make_unique<CSharpMatch>(outline_, step.seats(),
                                         game().call(Operation::start, answerer_for(step), options));
  }
  std::unique_ptr<Match> restore(Node saved, Reals /*reals*/) const override {
    const auto [seats, state] = decode<CSharpMatch::Saved>(saved);
    return std::make_unique<CSharpMatch>(outline_, seats, game().call(Operation::restore, {}, state));
  }
  Data think(Node view, BotTurn& turn) const override {
    return game().call(Operation::think, answerer_for(turn), turn.seat, turn.level, view);
  }
  std::optional<Data> answer(std::string_view, Node) const override { return {}; }

  bool has_upgrade() const override { return outline_.has_upgrade; }
  Data upgrade(Node saved, int /*rules_version*/) const override {
    auto match = decode<CSharpMatch::Saved>(saved);
    match.state = game().call(Operation::upgrade, {}, match.state);
    return encode(match);
  }

 private:
  const Handle& game() const { return assembly_->handle; }

  std::shared_ptr<const Assembly> assembly_;
  Outline outline_;
  Data blank_view_ = game().call(Operation::blank_view, {});
};

}  // namespace

std::shared_ptr<const Rules> csharp_rules(std::shared_ptr<const Assembly> assembly) {
  std::optional<Outline> outline = read_outline(*assembly);
  if (!outline) return nullptr;
  return std::make_shared<CSharpRules>(std::move(assembly), std::move(*outline));
}

}  // namespace parlor::script::csharp
