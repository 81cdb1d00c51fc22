#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "whole_file.h"

namespace ninefold::io {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kA =
    "...8..25.......6.8.....1.9..1........2.7.9..5.9..3.8....159...75.8......3...8..4.";
const std::string kB =
    ".....78....2.4..59.98.......2...13.....4...6.8.9...1...6.7..5...1.25..98........7";
const std::string kFull =
    "937846251154927638682351794415268973823719465796435812261594387548673129379182546";

// Puts `gap` between each `width` characters.
std::string Spaced(const std::string& text, size_t width, const std::string& gap) {
  std::string spaced = text.substr(0, width);
  for (size_t at = width; at < text.size(); at += width) spaced.append(gap).append(text, at, width);
  return spaced;
}

std::string Zeros(const std::string& puzzle) { return absl::StrReplaceAll(puzzle, {{".", "0"}}); }

std::string Nested(const std::string& puzzle) {
  return absl::StrReplaceAll("[[" + Spaced(Spaced(puzzle, 1, ",") + ",", 18, "],[") + "]]",
                             {{",]", "]"}, {".", "null"}});
}

// Expands $A, $B and $F; $a is A with a cell missing; $G and $H are A and B in nine rows, $g is A
// in eight; $L and $M are A and B as nested lists, $l is A with a cell missing.
std::string Expand(const std::string& text) {
  return absl::StrReplaceAll(text, {{"$A", kA},
                                    {"$B", kB},
                                    {"$F", kFull},
                                    {"$a", kA.substr(1)},
                                    {"$G", Spaced(kA, 9, "\n")},
                                    {"$H", Spaced(kB, 9, "\n")},
                                    {"$g", Spaced(kA.substr(9), 9, "\n")},
                                    {"$L", Nested(kA)},
                                    {"$M", Nested(kB)},
                                    {"$l", Nested(kA.substr(1))}});
}

// Reads the text, and checks that the size of the blocks makes no difference.
WholeFile Read(const std::string& text, const ReadOptions& options = {}) {
  WholeFile file = ReadWhole(Expand(text), 1 << 16, options);
  for (const size_t bytes : {1, 100})
    EXPECT_TRUE(file == ReadWhole(Expand(text), bytes, options)) << text;
  return file;
}

// A letter for each record: A, B or F, '!' if it is malformed, and '?' for any other puzzle.
std::string Letters(const std::string& text, const ReadOptions& options = {}) {
  const WholeFile file = Read(text, options);
  std::string letters = file.error;
  const std::map<std::string, char> known = {{kA, 'A'}, {kB, 'B'}, {kFull, 'F'}};
  for (const auto& record : file.records) {
    letters += !record.cause.empty()           ? '!'
               : known.contains(record.puzzle) ? known.at(record.puzzle)
                                               : '?';
  }
  return letters;
}

void ExpectLetters(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, letters] : cases) EXPECT_EQ(Letters(text), letters) << text;
}

TEST(Lines, TakeEverySpelling) {
  for (const char* blank : {"0", "_", "x", "X"})
    EXPECT_EQ(Letters(absl::StrReplaceAll(kA, {{".", blank}})), "A");
  for (const size_t width : {1, 3, 9})
    EXPECT_EQ(Letters("id7 " + Spaced(kA, width, " ") + " hard\n"), "A");
  ExpectLetters({{"$A\r$B\r\n$A\r\r\n$B", "ABAB"},
                 {"\xEF\xBB\xBF$A\n\xEF\xBB\xBF$B\n", "AB"},
                 {"1000000\n  $A \n\n# $B\n", "A"},
                 {"```\n$A\n```\n", "A"},
                 {"Puzzle\n$A 1.2\n$B 3.4\n", "AB"},
                 {"$F $A\n$B $F\n$F\n$F 1.0\n", "ABFF"},
                 {Spaced(Zeros(kA), 1, ",") + "\n", "A"}});
}

TEST(Lines, KeepTheirOtherTextAsANote) {
  const WholeFile file = Read("Title\n17 $A 1.2 #5\n$B;x;y\n\"$A\"\n");
  EXPECT_EQ(file.titles, 1);
  EXPECT_THAT(file.names, ElementsAre("note"));
  EXPECT_THAT(file.records[0].cells, ElementsAre("17 1.2 #5"));
  EXPECT_THAT(file.records[1].cells, ElementsAre("x;y"));
  EXPECT_THAT(file.records[2].cells, ElementsAre(""));
  EXPECT_EQ(file.records[2].line, 4);
  EXPECT_THAT(Read("7|$A:x|y\n").records[0].cells, ElementsAre("7 x|y"));
}

TEST(Lines, AreNeverGuessedAt) {
  for (const char* bad : {"$a", "$A.", "$a 5", "5 $a", "$a $F", "$A $B", "$A$B", "$a?", "$a*",
                          "$A*", "4.3E+78", "4,3E+78", "4.3E78", "id 4.3e+78 $F", "...8..25...."}) {
    EXPECT_EQ(Letters(std::string("$A\n") + bad + "\n$B\n"), "A!B") << bad;
  }
  for (const char* blank : {"-", "*", "?"})
    EXPECT_EQ(Letters("$B\n" + absl::StrReplaceAll(kA, {{".", blank}})), "B!") << blank;
  EXPECT_EQ(Read("$a 5\n").records[0].puzzle, kA.substr(1) + " 5");
  EXPECT_THAT(Read("$a 5\n").records[0].cause, HasSubstr("80 cells"));
  EXPECT_THAT(Read(absl::StrReplaceAll(kA, {{"...", "…"}})).records[0].cause,
              HasSubstr("ellipsis"));
  EXPECT_THAT(Read("$aq\n").records[0].cause, HasSubstr("'q'"));
}

TEST(Lines, TakePencilmarks) {
  std::string marks;
  for (int cell = 0; cell < kCells; ++cell) marks += cell % 2 == 0 ? "1.3.5.7.9" : ".2.......";
  EXPECT_EQ(Read("$A\n" + marks + " note\n").records[1].puzzle, marks);
  marks[0] = '2';
  EXPECT_THAT(Read(marks).records[0].cause, HasSubstr("pencilmark"));
}

TEST(Grids, AreFoundHoweverTheyAreSeparated) {
  const std::string bands = Spaced(Spaced(kA, 9, "\n") + "\n", 30, "\n");
  ExpectLetters({{"$G\n$H\n", "AB"},
                 {"[Puzzle]\n$G\n$B\nGrid 1234\n$H", "ABB"},
                 {bands + "\n" + bands + "\n\n$H\n", "AAB"},
                 {Spaced(kA, 9, "\n\n") + "\n\n$H\n,,,\n$G", "ABA"},
                 {Spaced(Spaced(Zeros(kA), 1, ".0,") + ".0,", 36, "\n"), "A"},
                 {"*-----------*\n$G\n*-----------*\n", "A"},
                 {absl::StrCat("[", Spaced(Spaced(Zeros(kA), 1, " "), 18, "]\n["), "]\n"), "A"}});
}

TEST(Grids, ThatAreDamagedDoNotShiftTheirNeighbours) {
  ExpectLetters({{"$G\n\n$g\n\n$H\n", "A!B"},
                 {"Grid 1\n$g\nGrid 2\n$H\n", "!B"},
                 {"$G\n123456789\n\n$H\n", "!B"},
                 {"123456789\n123456789\n123456789\n\n$H\n", "!B"},
                 {"12345678.\n\n1.2\n" + std::string(90, '#') + "\n$H\n\n$G\n", "!BA"},
                 {"$g\n---\n---\n$H\n", "!B"},
                 {"12345678\n$g\n$H\n", "!B"},
                 {"$g\n1.2\n\n$H\n", "!B"},
                 {"$g\n$H\n", "!"}});  // there is no telling where the second starts
}

TEST(Grids, WithAnUnknownBlankAreMalformedAndNotTitles) {
  for (const char* blank : {"-", "*", "?", "o", "·", "□"}) {
    for (const char* gap : {"", " "}) {
      const std::string grid =
          absl::StrReplaceAll(Spaced(Spaced(kA, 9, "\n"), 1, gap), {{".", blank}});
      EXPECT_EQ(Letters("$G\n" + grid + "\n\n$H\n"), "A!B") << grid;
    }
  }
}

TEST(Grids, AreDividedByTitlesOfAnyShape) {
  for (const std::string title : {"--- 123 ---", "**** 1 ****", "15/01/2024", "15.01.2024",
                                  "2024-01-15 10:22:01", "Задача", "7,,,,,,,,"}) {
    const std::string text = absl::StrCat(title, "\n$G\n", title, "\n$H\n", title, "\n$g\n");
    EXPECT_EQ(Letters(text), "AB!") << title;
    EXPECT_EQ(Read(text).titles, 3) << title;
  }
}

TEST(Grids, FromASpreadsheetHaveEmptyBlanks) {
  for (const char* delimiter : {",", ";", "\t"}) {
    std::string text;
    for (int at = 0; at < kCells; at += 9) text += Spaced(kA.substr(at, 9), 1, delimiter) + "\r\n";
    EXPECT_EQ(Letters(absl::StrReplaceAll(text, {{".", ""}}) + "\n$H"), "AB") << delimiter;
  }
  EXPECT_EQ(Letters("0,0,0,8,0,0,2,5,\n$g\n"), "!");
}

TEST(Tables, TellTheHeaderFromTitles) {
  EXPECT_THAT(Read("Exported,2 January\nid,quiz\n1,$A\n").names, ElementsAre("id"));
  EXPECT_THAT(Read("quiz,2023,,x\n$A,1,2,3\n").names, ElementsAre("2023", "column3", "x"));
  EXPECT_THAT(Read(",0,1\n0,$A,$F\n").names, ElementsAre("column1", "1"));
  EXPECT_THAT(Read("id,p,by\n1,$A\n2,$B,Ann\n").names, ElementsAre("id", "by"));
  EXPECT_THAT(Read("id,p\n1,$A,extra\n2,$B\n").names, ElementsAre("id", "note"));
  std::string cells = "c0";
  for (int cell = 1; cell < kCells; ++cell) absl::StrAppend(&cells, ",c", cell);
  ExpectLetters({{"\uFEFFid,q\n1,$A\n\uFEFFid,q\n2,$B\n", "AB"},
                 {"1000000\n$A,x\n", "A"},
                 {cells + "\n" + Spaced(Zeros(kA), 1, ",") + "\n", "A"}});
}

TEST(Tables, WithNoHeaderKeepADamagedFirstRow) {
  for (const char* first : {"a,N/A,x", "a,12345,x", "a,,x", "a,todo,easy", "1,...8..25..."})
    EXPECT_EQ(Letters(std::string(first) + "\nb,$B,easy\nc,$A,hard\n"), "!BA") << first;
}

TEST(Tables, FindThePuzzleByNameOrContent) {
  ExpectLetters({{"a;b\n$F;$A\n", "A"},
                 {"a\tb\nx\t$F\n", "F"},
                 {"other,PUZZLE\n$A,$B\n", "B"},
                 {"id, grid, name\n1, \"$A\", \"x, y\"\n", "A"},
                 {"sep=;\ngrid;id\n$A;1\n", "A"},
                 {"Group,\ngrid,id\n$A,1\n", "A"},
                 {",grid\n0,$A\nid,grid\n", "A!"},
                 {"id,grid\n1,$A\nid,grid\n2,$B\nEnd of export\n", "AB"},
                 {"#,grid\n#1,$A\n# 2,$B\n", "A"},
                 {"id,grid\n1,\"$L\"\n2,\"$H\"\n", "AB"}});
  EXPECT_THAT(Letters("a,b,c\n$A,$B,$F\n"), HasSubstr("a, b; choose one with --column"));
  EXPECT_EQ(Letters("a,b\n$A,$B\n", {.column = "B"}), "B");
  EXPECT_EQ(Letters("a,b\n$A,$B\n", {.not_column = "a"}), "B");
  EXPECT_THAT(Letters("a,b\n$A,$B\n", {.column = "c"}), HasSubstr("no column 'c'"));
  EXPECT_THAT(Read("Export,,\n\nId,Grid,Id\n1,$A,2\n").names, ElementsAre("Id", "Id_3"));
}

TEST(Tables, KeepEveryDamagedRow) {
  ExpectLetters({{"q,s\n4.3E+78,$F\n1E+80,$F\n", "!!"},
                 {"q,s\n$a,$F\n$B,$F\n", "!B"},
                 {"q,s\n,$F\n$B,$F\n,$F\n", "!B!"},
                 {"id,q\n1,abc\n2,$B\n", "!B"},
                 {"1,abc\n2,$B\n", "!B"},
                 {"$G\nid,puzzle\n1,$B\n", "AB"},
                 {"id,name,q\n1,\"stray,$A\n2,x,$B\n3,\"ok\",$A\n", "ABA"},
                 {"id,q\n1,$A\n2,x,$B\n3,$A\n", "A!A"}});
}

TEST(Tables, NeverDropAnExtraField) {
  EXPECT_THAT(Read("q,s\n$A,1\n$B,2,3,4\n").records[1].cells, ElementsAre("2", "3,4"));
  std::string many = "q,s\n";
  for (int row = 0; row < 200; ++row) many += "$A,1\n";
  EXPECT_THAT(Letters(many + "$B,2,late\n"), HasSubstr(":202: the extra field \"late\""));
}

TEST(Lists, TakeJsonAndPython) {
  ExpectLetters(
      {{"[\"$A\", \"$B\"]", "AB"},
       {"puzzles = [\n '$A',  # first\n '$B',\n]\n", "AB"},
       {"import numpy as np\na = np.array($L, dtype=int)\nb = $M\n", "AB"},
       {"[$L,$M]", "AB"},
       {absl::StrCat("[", Spaced(Zeros(kA), 1, ",\n"), "]"), "A"},
       {"[\"" + Spaced(kA, 9, "\", \"") + "\"]", "A"},
       {"[\n {\n  \"board\": $L,\n  \"id\": 1\n },\n {\"id\": 2, \"board\": \"$B\"}\n]\n", "AB"},
       {"{\"id\": 1, \"grid\": \"$A\"}\n{\"id\": 2, \"grid\": \"$B\"}\n", "AB"}});
}

TEST(Lists, KeepEveryDamagedElement) {
  ExpectLetters(
      {{"[\"\", \"$A\", null, \"$a\", \"$B\"]", "!A!!B"},
       {"[$L, $l, [], $M]", "A!!B"},
       {"{\"q\": \"$A\"}\n{\"q\": \"$A\n{\"q\": \"$B\"}\nrubbish\n{}\n{\"q\": \"$A\"}", "A!B!!A"},
       {"[\"$A\", \"$B", "A!"}});
  EXPECT_THAT(Letters(std::string(100, '[')), HasSubstr("nested more than 64"));
}

TEST(Lists, NameEveryColumn) {
  EXPECT_THAT(Read(R"({"puzzle": "$A", "": 1, " a ": 2})").names, ElementsAre("column2", "a"));
}

TEST(Lists, KeepTheTypesOfValues) {
  const std::string line =
      Expand(R"({"puzzle":"$A","n":1.20,"s":"7","b":true,"z":null,"o":{"k": [1]}})") + "\n";
  EXPECT_EQ(ReadWhole(line).written[Format::kJsonl], line);
}

TEST(Files, WithTextButNoPuzzleAreErrors) {
  for (const char* text : {"Dear diary\n", "# nothing\n", "id,quizzes\n", "[]", "{\"a\": 1}"}) {
    EXPECT_THAT(Letters(text), HasSubstr("no puzzle found")) << text;
  }
  ExpectLetters({{"", ""}, {"\n \n", ""}, {"puzzle\tnote\n", ""}, {"puzzle,note\n", ""}});
  EXPECT_EQ(Read("er\tlevel\n1.2\teasy\n", {.puzzle_optional = true}).records.size(), 1);
}

}  // namespace
}  // namespace ninefold::io
