#include "whole_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <stdexcept>

#include "io/spelling.h"
#include "io/status.h"
#include "io/writer.h"

namespace ninefold::io {
namespace {

void Keep(const Records& one, WholeFile& file) {
  WholeFile::Record& record = file.records.emplace_back();
  record.line = one.line(0);
  if (one.kind() == Kind::kMalformed) {
    record.puzzle = one.fault(0).text;
    record.cause = one.fault(0).cause;
  } else {
    record.puzzle = one.kind() == Kind::kGrid ? ToString(one.puzzles()[0])
                                              : SpellPencilmarks(one.pencilmarks()[0]);
  }
  for (int column = 0; column < std::ssize(file.names); ++column)
    record.cells.emplace_back(one.text(0, column));
}

absl::Status ReadPath(const std::string& path, size_t block_bytes, const ReadOptions& options,
                      WholeFile& file) {
  NINEFOLD_ASSIGN_OR_RETURN(input, Input::Open({path}, options));
  for (const Schema::Column& column : input.schema().columns) file.names.push_back(column.name);
  std::map<Format, Writer> writers;
  for (const Format format : {Format::kTsv, Format::kCsv, Format::kJsonl, Format::kGrid}) {
    writers[format] = Writer::Make({.format = format, .schema = &input.schema()}).value();
    file.written[format] = writers[format].Header();
  }
  Block block;
  Batch batch;
  Buffer text;
  while (true) {
    NINEFOLD_ASSIGN_OR_RETURN(more, input.Read(block_bytes, block));
    if (!more) return absl::OkStatus();
    input.Parse(block, true, batch);
    NINEFOLD_RETURN_IF_ERROR(input.Place(block, batch));
    file.titles += static_cast<int>(batch.titles);
    for (size_t record = 0; record < batch.size(); ++record) {
      const Records one(batch, record, record + 1);
      Keep(one, file);
      for (const auto& [format, writer] : writers) {
        text.clear();
        writer.Write(one, {}, 0, 1, text);
        file.written[format] += text.view();
      }
    }
  }
}

}  // namespace

WholeFile ReadWhole(std::string_view bytes, size_t block_bytes, const ReadOptions& options) {
  const int descriptor = memfd_create("input", 0);
  if (write(descriptor, bytes.data(), bytes.size()) != std::ssize(bytes))
    throw std::runtime_error("no memory file");
  WholeFile file;
  const absl::Status status =
      ReadPath("/proc/self/fd/" + std::to_string(descriptor), block_bytes, options, file);
  close(descriptor);
  if (status.ok()) return file;
  // How much comes before an error depends on the blocks.
  WholeFile failed;
  failed.error = absl::StrCat(status.message());
  return failed;
}

}  // namespace ninefold::io
