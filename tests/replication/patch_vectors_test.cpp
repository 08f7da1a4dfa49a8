// tests/vectors/patches.jsonl binds the server and both SDKs to one format. docs/patches.md describes its lines.
#include <gmock/gmock.h>

#include <boost/algorithm/hex.hpp>
#include <fstream>

#include "base/compact_patch.h"
#include "base/json.h"
#include "replication/entity_entries.h"
#include "replication/tick_reader.h"

namespace parlor::test::patch_vectors_test {
namespace {

struct Vector {
  std::string name;
  std::string of;
  Data type;
  Data before;
  std::string before_hex;
  std::string patch;
  std::optional<Data> after;
  std::optional<std::string> after_hex;
  std::optional<bool> cumulative;
  std::optional<std::vector<Data>> earlier;
};
PARLOR_FIELDS(Vector, name, of, type, before, before_hex, patch, after, after_hex, cumulative, earlier)

std::string unhex(const std::string& hex) { return boost::algorithm::unhex(hex); }

std::vector<Vector> vectors_of(std::string_view wanted) {
  std::vector<Vector> vectors;
  std::ifstream file("tests/vectors/patches.jsonl");
  for (std::string line; std::getline(file, line);) {
    auto vector = decode<Vector>(from_json(line).node());
    EXPECT_EQ(vector.before.encoded(), unhex(vector.before_hex)) << vector.name;
    EXPECT_EQ(vector.after.value_or(Data()).encoded(), unhex(vector.after_hex.value_or("c0"))) << vector.name;
    if (vector.of == wanted) vectors.push_back(std::move(vector));
  }
  EXPECT_FALSE(vectors.empty());
  return vectors;
}

std::string patch_written_for(const Type& type, const Vector& vector) {
  if (!vector.earlier) return compact_diff(type, vector.before.node(), vector.after->node());
  std::vector<Node> earlier;
  std::ranges::transform(*vector.earlier, std::back_inserter(earlier), &Data::node);
  return cumulative_diff(type, earlier, vector.after->node());
}

TEST(PatchVectors, ViewsAreWrittenAndReadAsGiven) {
  for (const Vector& vector : vectors_of("view")) {
    SCOPED_TRACE(vector.name);
    const Type type = read_compact_type(vector.type.node());
    const std::string patch = unhex(vector.patch);
    const bool is_cumulative = vector.cumulative.value_or(false);
    EXPECT_EQ(describe_compact_type(type), vector.type);
    if (vector.after) {
      EXPECT_EQ(patch_written_for(type, vector), patch);
      EXPECT_EQ(apply_compact(type, vector.before.node(), patch, is_cumulative), *vector.after);
    } else {
      EXPECT_THROW(apply_compact(type, vector.before.node(), patch, is_cumulative), BadValue);
    }
  }
}

replication::Entities entities_in(const Data& by_id) {
  replication::Entities entities;
  for (const auto& [id, entity] : decode<std::map<std::string, Data>>(by_id.node())) entities[std::stoull(id)] = entity;
  return entities;
}

/// In the vectors, the departures come first, and each kind of entry is in the order of its ids.
std::string entries_between(const Type& type, const replication::Entities& before, const replication::Entities& after) {
  std::string written;
  for (const auto& [id, entity] : before) {
    if (!after.contains(id))
      replication::EntityEntries::write_departure(written, static_cast<EntityId>(id), PatchForm::compact);
  }
  for (const auto& [wide_id, entity] : after) {
    const auto id = static_cast<EntityId>(wide_id);
    replication::EntityEntries entries;
    if (before.contains(id)) entries.set(before.at(id).node());
    entries.set(entity.node());
    if (!before.contains(id)) {
      written += entries.whole(id, PatchForm::compact, type);
    } else if (before.at(id) != entity) {
      written += entries.change(id, PatchForm::compact, type);
    }
  }
  return written;
}

TEST(PatchVectors, EntitiesAreWrittenAndReadAsGiven) {
  using Map = std::map<std::string, Data>;
  for (const Vector& vector : vectors_of("entities")) {
    SCOPED_TRACE(vector.name);
    replication::TickReader reader;
    Map types{{"view", vector.type}, {"entity", vector.type}};
    if (vector.cumulative) types["cumulative"] = encode(true);
    reader.take_view(encode(Map{{"types", encode(types)}}).node());
    replication::Entities entities = entities_in(vector.before);
    std::string changes;
    Writer(changes).bytes(unhex(vector.patch));
    if (vector.after && !vector.cumulative) {
      EXPECT_EQ(entries_between(read_compact_type(vector.type.node()), entities, entities_in(*vector.after)),
                unhex(vector.patch));
    }
    if (vector.after) {
      reader.apply_entities(entities, Node(changes));
      EXPECT_EQ(entities, entities_in(*vector.after));
    } else {
      EXPECT_THROW(reader.apply_entities(entities, Node(changes)), BadValue);
    }
  }
}

}  // namespace
}  // namespace parlor::test::patch_vectors_test
