// Threads first store all cells, each from its own stretch of lines, and mark
// them. That settles a file in which no line is faulty and no cell repeats. Any
// other file is read again by one thread from the top, so which error comes
// first, and which value last, never depends on the threads.

#include "xla/text/text_reader.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/buffer.h"
#include "xla/base/message.h"
#include "xla/base/parallel.h"
#include "xla/base/remedy.h"
#include "xla/base/text_encoding.h"
#include "xla/index_util.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/element_type.h"
#include "xla/text/text_header.h"
#include "xla/text/text_line.h"
#include "xla/text/text_scanner.h"

namespace xla::internal {
namespace {

// A chunk of the file stays in cache between being read and being parsed.
constexpr int64_t kChunkBytes = int64_t{128} << 10;
constexpr int64_t kBytesPerThread = int64_t{256} << 10;

// A shorter file without a last line end was more likely typed than cut.
constexpr int64_t kLargestTypedFile = 4096;

// Up to this many cells, a file that must lack some is still read, so that the
// error can name the first.
constexpr int64_t kCellsWorthReading = int64_t{4} << 20;

// A batch of fewer cells does not repay its start.
constexpr int kShortBatch = 32;

// Two lines for one cell may reach it from two threads. Relaxed atomic stores
// make that lawful, and cost no more than plain ones.
template <typename Word>
void StoreRelaxed(const char* from, char* to) {
  Word word;
  std::memcpy(&word, from, sizeof(word));
  __atomic_store_n(reinterpret_cast<Word*>(to), word, __ATOMIC_RELAXED);
}

// Stores and marks what `scanner` finds. Returns the number of cells.
template <typename Word, int kWords = 1>
int64_t StoreCells(CellScanner& scanner, char* elements, char* marks) {
  constexpr int64_t kBytes = kWords * sizeof(Word);
  const auto store = [=](int64_t offset, const char* value) {
    for (int64_t i = 0; i < kBytes; i += sizeof(Word)) {
      StoreRelaxed<Word>(value + i, elements + offset * kBytes + i);
    }
    constexpr char kMark = 1;
    StoreRelaxed<char>(&kMark, marks + offset);
  };
  CellBatch batch;
  for (int64_t count = 0;;) {
    scanner.NextBatch(batch);
    const int batched = batch.count;
    for (int i = 0; i < batched; ++i) {
      store(batch.offsets[i], &batch.values[i * kBytes]);
    }
    count += batched;
    // A batch that ended early is a sign of lines that batches do not take.
    const int singles = batched < kShortBatch ? CellBatch::kCapacity / 2 : 1;
    for (int i = 0; i < singles; ++i, ++count) {
      if (!scanner.Next()) return count;
      store(scanner.offset(), scanner.value());
    }
  }
}

auto StoreCellsOfWidth(int bytes) {
  if (bytes == 1) return StoreCells<uint8_t>;
  if (bytes == 2) return StoreCells<uint16_t>;
  if (bytes == 4) return StoreCells<uint32_t>;
  return bytes == 8 ? StoreCells<uint64_t> : StoreCells<uint64_t, 2>;
}

// The lines that start within kChunkBytes of an offset in a file.
struct Chunk {
  absl::string_view text;  // They and some bytes around them.
  absl::string_view lines;
  int64_t offset;  // That of `text` in the file.

  int64_t OffsetOf(const char* place) const {
    return offset + (place - text.data());
  }
};

// `begin` is above 0. A chunk may start within a CRLF, whose LF then reads as a
// blank line.
absl::StatusOr<Chunk> ReadChunk(const InputFile& file, int64_t begin,
                                std::string& scratch) {
  // A line above the limit is refused wherever it is cut.
  constexpr int64_t kMostAhead = 2 * kMaxLineBytes;
  for (int64_t ahead = 2048;; ahead = kMostAhead) {
    TF_ASSIGN_OR_RETURN(
        const absl::string_view text,
        file.Part(begin - 1, kChunkBytes + ahead).Read(scratch));
    const auto line_from = [text](size_t place) {
      return std::min(text.find_first_of("\r\n", place), text.size() - 1) + 1;
    };
    const size_t end = line_from(kChunkBytes);
    if (end < kChunkBytes + static_cast<size_t>(ahead) || ahead == kMostAhead) {
      const size_t first = line_from(0);
      return Chunk{text, text.substr(first, end - first), begin - 1};
    }
  }
}

class BodyReader {
 public:
  BodyReader(const InputFile& file, const TextHeader& header,
             const InputOptions& options, bool strict)
      : file_(file),
        header_(header),
        options_(options),
        strict_(strict),
        type_(ElementTypeOf(header.shape.element_type())),
        cells_(ShapeUtil::ElementsIn(header.shape)) {}

  absl::StatusOr<Literal> Read() {
    TF_RETURN_IF_ERROR(ChooseFill());
    if (absl::Status status = Allocate(); !status.ok()) {
      return AtLine(file_, header_.position, status);
    }
    if (!ReadInParallel()) TF_RETURN_IF_ERROR(ReadInOrder());
    TF_RETURN_IF_ERROR(FillMissingCells());
    TF_RETURN_IF_ERROR(WarnOfDoubts());
    for (int i = 0; i < static_cast<int>(header_.sizes.size()); ++i) {
      if (header_.shape.is_static_dimension(i)) continue;
      TF_RETURN_IF_ERROR(literal_.TrySetDynamicSize(i, {}, header_.sizes[i]));
    }
    return std::move(literal_);
  }

 private:
  absl::Status ChooseFill() {
    ElementBytes value = {};
    if (options_.fill) {
      TF_RETURN_IF_ERROR(WithContext(
          file_.name() + ": the fill value",
          ParseValue(*options_.fill, type_.type, false, value.data())));
      fill_ = value;
    } else if (!strict_ && type_.is_float() &&
               ParseValue("nan", type_.type, false, value.data()).ok()) {
      fill_ = value;
    }
    return absl::OkStatus();
  }

  // Refuses a header that claims far more than the body can hold.
  absl::Status CheckClaim() const {
    const int64_t shortest_line = 2 * header_.shape.rank() + 4;  // "(0):1\n"
    const int64_t most = (body_bytes() + 1) / shortest_line;
    if (cells_ <= std::max(most, kCellsWorthReading) || options_.fill) {
      return absl::OkStatus();
    }
    const std::string claim = absl::StrCat(
        Brief(header_.shape), " has ", cells_, " cells, but the ",
        Counted(body_bytes(), "byte"), " below it can give at most ", most);
    if (!fill_) return NeedsFill(claim);
    if (cells_ <= options_.max_expansion_bytes / type_.bytes) {
      return absl::OkStatus();
    }
    return ExpansionError(claim + ", and the rest",
                          options_.max_expansion_bytes);
  }

  absl::Status Allocate() {
    TF_RETURN_IF_ERROR(CheckClaim());
    TF_ASSIGN_OR_RETURN(literal_, Literal::Make(header_.shape));
    TF_ASSIGN_OR_RETURN(marks_, AllocateBuffer(cells_));
    elements_ = static_cast<char*>(literal_.untyped_data());
    return absl::OkStatus();
  }

  int64_t body_bytes() const { return file_.size() - header_.body; }

  CellScanner Scan(const Chunk& chunk) const {
    return {chunk.text, header_.shape, chunk.lines, /*may_overflow=*/!strict_};
  }

  char* Element(int64_t offset) { return elements_ + offset * type_.bytes; }

  // False if a line is faulty or a cell repeats.
  bool ReadInParallel() {
    const auto store_cells = StoreCellsOfWidth(type_.bytes);
    std::memset(marks_.get(), 0, cells_);
    std::atomic<int64_t> next{header_.body};
    std::atomic<int64_t> lines{0};
    std::atomic<bool> faulty{false};
    const int64_t workers =
        std::clamp<int64_t>(body_bytes() / kBytesPerThread, 1, ThreadLimit());
    RunWorkers(static_cast<int>(workers), [&](int) {
      std::string scratch;
      for (int64_t begin = 0;
           !faulty && (begin = next.fetch_add(kChunkBytes)) < file_.size();) {
        const absl::StatusOr<Chunk> chunk = ReadChunk(file_, begin, scratch);
        if (!chunk.ok()) {
          faulty = true;
          return;
        }
        CellScanner scanner = Scan(*chunk);
        lines += store_cells(scanner, elements_, marks_.get());
        if (!scanner.status().ok()) faulty = true;
      }
    });
    if (faulty) return false;
    CountMissing();
    return lines == cells_ - missing_;
  }

  // Calls `visit` with each cell and the offset of its line, for as long as it
  // returns true.
  absl::Status ForEachCell(
      absl::FunctionRef<bool(const CellScanner&, int64_t)> visit) const {
    std::string scratch;
    for (int64_t at = header_.body; at < file_.size(); at += kChunkBytes) {
      TF_ASSIGN_OR_RETURN(const Chunk chunk, ReadChunk(file_, at, scratch));
      CellScanner cell = Scan(chunk);
      while (cell.Next()) {
        if (!visit(cell, chunk.OffsetOf(cell.line()))) return absl::OkStatus();
      }
      if (!cell.status().ok()) {
        return AtLine(file_, chunk.OffsetOf(cell.line()), cell.status());
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadInOrder() {
    char* marks = marks_.get();
    std::memset(marks, 0, cells_);
    TF_RETURN_IF_ERROR(ForEachCell([&](const CellScanner& cell, int64_t line) {
      char* element = Element(cell.offset());
      if (marks[cell.offset()] != 0 &&
          std::memcmp(element, cell.value(), type_.bytes) != 0) {
        if (conflict_.ok()) conflict_ = Conflict(cell, line);
        if (strict_) return false;
        ++overwritten_;
      }
      std::memcpy(element, cell.value(), type_.bytes);
      marks[cell.offset()] = 1;
      return true;
    }));
    CountMissing();
    return strict_ ? conflict_ : absl::OkStatus();
  }

  absl::Status Conflict(const CellScanner& later, int64_t later_line) {
    int64_t earlier_line = 0;
    TF_RETURN_IF_ERROR(ForEachCell([&](const CellScanner& cell, int64_t line) {
      earlier_line = line;
      return cell.offset() != later.offset();
    }));
    TF_ASSIGN_OR_RETURN(const int64_t number,
                        LineNumberAt(file_, earlier_line));
    const auto index = IndexUtil::LinearIndexToMultidimensionalIndex(
        header_.shape, later.offset());
    return AtLine(
        file_, later_line,
        Invalid("cell ", Abbreviated(IndexText(index), 200), " is ",
                FormatElement(type_.type, later.value()), " here but ",
                FormatElement(type_.type, Element(later.offset())), " on line ",
                number));
  }

  void CountMissing() {
    const absl::string_view marks(marks_.get(), cells_);
    missing_ = absl::c_count(absl::ClippedSubstr(marks, marks.find('\0')), 0);
  }

  std::string DescribeMissing() const {
    const Shape& shape = header_.shape;
    DimensionVector index(shape.rank());
    while (marks_.get()[IndexUtil::MultidimensionalIndexToLinearIndex(
               shape, index)] != 0) {
      IndexUtil::BumpIndices(shape, absl::MakeSpan(index));
    }
    return absl::StrCat(
        missing_, " of ", Counted(cells_, "cell"),
        missing_ == 1 ? " is missing: " : " are missing, the first at ",
        Abbreviated(IndexText(index), 200));
  }

  absl::Status FillMissingCells() {
    if (missing_ == 0) return absl::OkStatus();
    if (!fill_) return NeedsFill(file_.name() + ": " + DescribeMissing());
    for (int64_t i = 0; i < cells_; ++i) {
      if (marks_.get()[i] == 0) {
        std::memcpy(Element(i), fill_->data(), type_.bytes);
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<bool> EndsInsideAValue() const {
    if (file_.size() <= kLargestTypedFile) return false;
    TF_ASSIGN_OR_RETURN(
        const std::string text,
        file_.Part(file_.size() - kLargestTypedFile).Peek(kLargestTypedFile));
    return !absl::ascii_isspace(text.back()) &&
           text.find_first_of("#/", text.find_last_of("\r\n") + 1) ==
               std::string::npos;
  }

  // One warning, however many doubts there are.
  absl::Status WarnOfDoubts() const {
    std::vector<std::string> doubts;
    if (overwritten_ > 0) {
      doubts.push_back(
          absl::StrCat(conflict_.message(), "; the last value wins (",
                       Counted(overwritten_, "line"), " like this)"));
    }
    if (missing_ > 0 && !options_.fill) {
      doubts.push_back(absl::StrCat(file_.name(), ": ", DescribeMissing(),
                                    "; filled with NaN"));
    }
    TF_ASSIGN_OR_RETURN(const bool may_be_cut, EndsInsideAValue());
    if (may_be_cut) {
      doubts.push_back(
          file_.name() +
          ": the last line has no line end, so the file may be cut");
    }
    if (!doubts.empty()) Warn(options_.on_warning, absl::StrJoin(doubts, ". "));
    return absl::OkStatus();
  }

  static absl::Status NeedsFill(absl::string_view problem) {
    return WithRemedy(
        Remedy::kFill,
        Invalid(problem,
                "; if cells are left out on purpose, give a fill value"));
  }

  const InputFile& file_;
  const TextHeader& header_;
  const InputOptions& options_;
  const bool strict_;
  const ElementType& type_;
  const int64_t cells_;

  std::optional<ElementBytes> fill_;
  Literal literal_;
  char* elements_ = nullptr;
  Buffer marks_;  // A byte for each cell: whether a line gave it.
  int64_t missing_ = 0;
  int64_t overwritten_ = 0;
  absl::Status conflict_;  // The first.
};

}  // namespace

absl::StatusOr<Literal> ReadIndexedText(const InputFile& file,
                                        const InputOptions& options,
                                        bool strict) {
  TF_ASSIGN_OR_RETURN(const InputFile text, DecodeText(file));
  TF_ASSIGN_OR_RETURN(const TextHeader header, ReadTextHeader(text));
  return BodyReader(text, header, options, strict).Read();
}

}  // namespace xla::internal
