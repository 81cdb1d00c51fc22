#include <gmock/gmock.h>

#include "board/random.h"
#include "io/escapes.h"
#include "whole_file.h"

namespace ninefold::io {
namespace {

std::string AwkwardText(Random& random) {
  constexpr std::array kParts = {"\t", ",", ";", "\"", "'",        "\n",     "\r",   "\r\n", " ",
                                 "#",  "=", "+", "-",  "@",        "1",      "0.5",  "a",    "\\",
                                 "[",  "{", "}", ": ", "\xC3\xA9", "puzzle", "null", "\x01"};
  std::string text;
  for (int parts = random.Below(6); parts > 0; --parts) text += kParts[random.Below(kParts.size())];
  return text;
}

// A grid, pencilmarks, or text that is neither.
std::string AwkwardPuzzle(Random& random) {
  const int kind = random.Below(8);
  if (kind == 0) return AwkwardText(random) + "?" + AwkwardText(random);
  std::string text(kind == 1 ? 729 : kind == 2 ? 80 : 81, '.');
  for (size_t at = 0; at < text.size(); ++at) {
    if (random.Below(3) == 0) text[at] = static_cast<char>('1' + at % 9);
  }
  return text;
}

TEST(RoundTrip, EveryFormatReadsBackUnchanged) {
  for (int seed = 0; seed < 300; ++seed) {
    Random random(seed);
    std::vector<std::string> names;
    for (int column = random.Below(4); column > 0; --column) {
      names.push_back(std::to_string(-column).append(AwkwardText(random)).append("n"));
    }
    std::vector<WholeFile::Record> records(1 + random.Below(6));
    std::string json;
    for (WholeFile::Record& record : records) {
      record.puzzle = AwkwardPuzzle(random);
      json.append("{\"puzzle\":").append(JsonString(record.puzzle));
      for (const std::string& name : names) {
        json.append(",")
            .append(JsonString(name))
            .append(":")
            .append(JsonString(record.cells.emplace_back(AwkwardText(random))));
      }
      json += "}\n";
    }
    for (const auto& [format, text] : ReadWhole(json).written) {
      SCOPED_TRACE(text);
      const WholeFile file = ReadWhole(text, 1 + random.Below(300));
      ASSERT_EQ(file.error, "");
      ASSERT_EQ(file.names, names);
      ASSERT_EQ(file.records.size(), records.size());
      for (size_t at = 0; at < records.size(); ++at) {
        ASSERT_EQ(file.records[at].puzzle, records[at].puzzle);
        ASSERT_EQ(file.records[at].cells, records[at].cells);
      }
      ASSERT_EQ(file.written.at(Format::kJsonl), json);
    }
    ASSERT_EQ(ReadWhole(json).written.size(), 4);
  }
}

TEST(Escapes, GuardFormulasButNotNumbers) {
  for (const char* text : {"=1+1", "+A1", "-1+2", "@SUM(A1)", "\t=1", " =1", "'=1", "-"})
    EXPECT_TRUE(NeedsApostrophe(text)) << text;
  for (const char* text : {"-1", "+2.5", "-1e-3", "a=b", "'tis", ""})
    EXPECT_FALSE(NeedsApostrophe(text)) << text;
}

TEST(Escapes, MakeValidJsonOfAnyBytes) {
  EXPECT_EQ(JsonString("caf\xC3\xA9 caf\xE9 \xED\xA0\x80\x01"),
            "\"caf\xC3\xA9 caf\\u00e9 \\u00ed\\u00a0\\u0080\\u0001\"");
}

}  // namespace
}  // namespace ninefold::io
