#include "store/tables/core.h"

namespace parlor::store {

/// The stored names call a rules hash an "edition", a session's epoch a "stint", and a generation an "epoch".
void add_core_tables(Schema& schema) {
  schema.add(
      5, {
             R"(CREATE TABLE IF NOT EXISTS parlor_rooms (
         room {key} PRIMARY KEY, game {key} NOT NULL, rules_version BIGINT NOT NULL,
         journal BIGINT NOT NULL, seq BIGINT NOT NULL, snapshot {blob} NOT NULL) {table})",
             R"(CREATE TABLE IF NOT EXISTS parlor_journal (
         journal BIGINT NOT NULL, seq BIGINT NOT NULL, input {blob} NOT NULL, frame {blob} NOT NULL,
         PRIMARY KEY (journal, seq)) {clustered})",
             R"(CREATE TABLE IF NOT EXISTS parlor_set_aside (
         room {key} NOT NULL, game {key} NOT NULL, rules_version BIGINT NOT NULL,
         journal BIGINT NOT NULL, seq BIGINT NOT NULL, snapshot {blob} NOT NULL, reason {blob} NOT NULL,
         PRIMARY KEY (journal, room)) {table})",
             R"(CREATE TABLE IF NOT EXISTS parlor_matches (
         journal {id}, id {key} NOT NULL UNIQUE, game {key} NOT NULL, rules_version BIGINT NOT NULL,
         finished_at BIGINT NOT NULL, summary {blob} NOT NULL, ending {blob} NOT NULL) {table})",
             R"(CREATE TABLE IF NOT EXISTS parlor_editions (edition {key} PRIMARY KEY, files {blob} NOT NULL) {table})",
             R"(CREATE TABLE IF NOT EXISTS parlor_sessions (
         id {id}, account BIGINT, record {blob} NOT NULL, outcome {blob} NOT NULL) {table})",
             R"(CREATE TABLE IF NOT EXISTS parlor_stints (
         session {id}, node BIGINT NOT NULL, stint BIGINT NOT NULL, room {key}, last_call BIGINT,
         outcome {blob} NOT NULL, orphaned_at BIGINT, UNIQUE (room, session),
         UNIQUE (orphaned_at, node, session)) {table})",
             R"(CREATE TABLE IF NOT EXISTS parlor_places (player {key} PRIMARY KEY, room {key} NOT NULL) {clustered})",
             R"(CREATE TABLE IF NOT EXISTS parlor_cluster (
         id {id}, protocol BIGINT NOT NULL, first_id BIGINT NOT NULL, map {blob} NOT NULL) {table})",
             R"(CREATE TABLE IF NOT EXISTS parlor_fences (epoch {id}, batch BIGINT NOT NULL) {table})",
         });
  schema.add(6, {
                    R"(CREATE TABLE IF NOT EXISTS parlor_edition_leases (
         edition {key} PRIMARY KEY, kept_until BIGINT NOT NULL) {clustered})",
                    "REPLACE INTO parlor_edition_leases (edition, kept_until) SELECT edition, 0 FROM parlor_editions",
                });
  schema.add(7, {
                    "CREATE TABLE IF NOT EXISTS parlor_outbox (id {id}, message {blob} NOT NULL) {table}",
                    "CREATE TABLE IF NOT EXISTS parlor_writers (id {id}, batch BIGINT NOT NULL) {table}",
                    "CREATE TABLE IF NOT EXISTS parlor_locks (id {id}) {table}",
                });
  schema.add(8, {
                    R"(CREATE TABLE IF NOT EXISTS parlor_tasks (
         id {id}, kind {key} NOT NULL, name {key} NOT NULL, player {key} NOT NULL, room {key} NOT NULL,
         reason {key} NOT NULL, created_at BIGINT NOT NULL, subject {blob} NOT NULL, data {blob} NOT NULL,
         due_at BIGINT, attempts BIGINT NOT NULL, error {blob} NOT NULL, node BIGINT,
         UNIQUE (kind, due_at, id, name), UNIQUE (player, id), UNIQUE (room, id)) {table})",
                    R"(CREATE TABLE IF NOT EXISTS parlor_task_players (
         player {key} NOT NULL, task BIGINT NOT NULL, PRIMARY KEY (player, task), UNIQUE (task, player)) {clustered})",
                });
  schema.add(9, {
                    R"(CREATE TABLE IF NOT EXISTS parlor_frames (
         match_id {key} NOT NULL, frame BIGINT NOT NULL, data {blob} NOT NULL,
         PRIMARY KEY (match_id, frame)) {clustered})",
                    R"(CREATE TABLE IF NOT EXISTS parlor_frame_snapshots (
         match_id {key} NOT NULL, frame BIGINT NOT NULL, checksum {blob} NOT NULL, data {blob} NOT NULL,
         PRIMARY KEY (match_id, frame)) {table})",
                });
}

}  // namespace parlor::store
