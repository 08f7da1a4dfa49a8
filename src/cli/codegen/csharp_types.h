// Writes types and their codecs in C#.
#pragma once

#include <map>

#include "cli/codegen/declarations.h"
#include "cli/codegen/source_text.h"

namespace parlor::codegen {

/// Gives the heading and the members between braces.
std::string csharp_block(std::string_view heading, std::string_view members);

/// Gives a whole file. `advice` is a sentence that tells the reader how the file is written again.
std::string csharp_file(std::string_view advice, std::string_view name_space, std::string_view members);

/// The types of one generated class or namespace. Their codecs are collected in a class named Wire.
class CSharpTypes {
 public:
  struct Options {
    /// No type gets one of these names.
    Names taken{};
    /// This is the name of a game's control, which becomes a struct.
    std::string control{};
    /// The code becomes a part of the SDK, so it builds on the SDK's Player and Game.
    bool is_in_sdk = false;
  };

  CSharpTypes(Declarations declarations, Options options);

  /// Gives the type as C# spells it.
  std::string spell(const Type& type) const;
  bool is_value_type(const Type& type) const;
  bool is_in_sdk() const { return options_.is_in_sdk; }

  /// Gives an expression for the type's codec, and adds that codec to Wire if it is new.
  std::string codec(const Type& type);

  /// Gives the declaration of each type.
  std::vector<std::string> declare_all();
  /// Gives the members of Wire. Call it last.
  const std::string& codecs() const { return codecs_; }

 private:
  std::string codec_name(const Type& type) const;
  std::string codec_value(const Type& type);
  std::string variant_codec_value(const Type& type) const;
  std::string initializer(const Type& type) const;
  std::string declare_enum(const Type& type) const;
  std::string declare_record(const Declaration& declaration);

  Declarations declarations_;
  Options options_;
  Names codec_names_;
  std::string codecs_;
};

}  // namespace parlor::codegen
