#include "tests/fuzz/checks.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "xla/base/descriptor.h"
#include "xla/base/logging.h"
#include "xla/base/message.h"
#include "xla/io/internal/format_table.h"
#include "xla/io/io.h"
#include "xla/layout_util.h"
#include "xla/shape_util.h"

namespace xla::fuzz {
namespace {

using internal::Format;

constexpr size_t kLongestMessage = 1000;
constexpr int64_t kMaxExpansionBytes = 64 << 10;

// Far above anything that an input of a few kilobytes may expand to.
constexpr int64_t kLargestLiteralBytes = 64 << 20;

// Larger values are only read, to keep each run short.
constexpr int64_t kLargestComparedBytes = 2 << 10;

int64_t BytesOf(const Shape& shape) {
  if (!shape.IsTuple()) return ShapeUtil::ByteSizeOf(shape);
  int64_t bytes = 0;
  for (const Shape& member : shape.tuple_shapes()) bytes += BytesOf(member);
  return bytes;
}

// The middle of each dimension, or all of one that is too short to have any.
TensorSlice MiddleOf(const Shape& array) {
  std::vector<TensorSlice::Extent> extents(array.rank());
  for (int d = 0; d < array.rank(); ++d) {
    const int64_t size = array.dimensions(d);
    if (size > 1) extents[d] = {size / 3 + 1, size / 2};
  }
  return TensorSlice::Create(extents).value();
}

void CheckSlice(const io::Entry& entry, const absl::StatusOr<Literal>& whole) {
  const Shape& shape = *entry.shape();
  if (!shape.IsArray() || shape.is_dynamic()) return;
  const TensorSlice slice = MiddleOf(shape);
  const absl::StatusOr<Literal> part = entry.Read(slice);
  CheckFileError(part.status());
  if (!whole.ok()) return;
  CHECK_OK(part.status());
  const Box box = slice.ToBox(shape.dimensions()).value();
  CHECK(*part == whole->Slice(box.start, box.limit)) << slice;
}

// Returns the entries that are readable and small.
io::Archive CheckEntries(const io::Archive& archive) {
  io::Archive small = {{}, archive.metadata};
  for (const io::Entry& entry : archive.entries) {
    absl::StatusOr<Literal> values = entry.Read();
    CheckFileError(values.status());
    if (entry.stored() != nullptr) CheckFileError(entry.StoredBytes().status());
    if (!entry.shape().ok()) continue;
    CHECK_OK(ShapeUtil::ValidateShape(*entry.shape()));
    CheckSlice(entry, values);
    if (!values.ok()) continue;
    CHECK_EQ(values->shape(), *entry.shape());
    const int64_t bytes = BytesOf(values->shape());
    CHECK_LE(bytes, kLargestLiteralBytes);
    if (bytes > kLargestComparedBytes) continue;
    CHECK(*entry.View().value() == *values);
    small.entries.emplace_back(entry.name(), *std::move(values));
    small.entries.back().metadata() = entry.metadata();
  }
  for (const io::Entry& extra : archive.extras) {
    CheckFileError(extra.StoredBytes().status());
  }
  return small;
}

// A writer may refuse, or warn of a loss. Otherwise it must keep everything.
void CheckRoundTrip(const io::Archive& archive, const Format& format) {
  const std::string path = ScratchPath("output");
  bool warned = false;
  io::WriteOptions write;
  write.format = std::string(format.name);
  write.on_warning = [&](const std::string&) { warned = true; };
  const absl::Status saved = io::Save(archive, path, write);
  CheckFileError(saved);
  if (!saved.ok() || warned) return;

  io::ReadOptions read;
  read.format = write.format;
  // A table records no type.
  if (format.is_headerless || format.name == "csv" || format.name == "tsv" ||
      format.name == "savetxt") {
    read.shape = archive.entries[0].shape().value();
    LayoutUtil::SetToDefaultLayout(&*read.shape);
  }
  read.on_warning = [](const std::string& message) { LOG(FATAL) << message; };
  const absl::StatusOr<io::Archive> again = io::Open(path, read);
  CHECK_OK(again.status());
  CHECK_EQ(again->entries.size(), archive.entries.size());
  for (const io::Entry& entry : archive.entries) {
    const absl::StatusOr<io::Entry> twin = archive.entries.size() == 1
                                               ? again->entries[0]
                                               : again->Find(entry.name());
    CHECK_OK(twin.status());
    const absl::StatusOr<Literal> values = twin->Read();
    CHECK_OK(values.status());
    CHECK(*values == *entry.View().value())
        << values->ToString() << " was " << entry.View().value()->ToString();
  }
}

}  // namespace

std::string ScratchPath(absl::string_view name) {
  return absl::StrCat(internal::TemporaryFolder(), "/", name);
}

void CheckMessage(absl::string_view message) {
  CHECK(!message.empty());
  CHECK_EQ(internal::Printable(message), message);
  CHECK_LT(message.size(), kLongestMessage) << message;
}

void CheckFileError(const absl::Status& status) {
  if (status.ok()) return;
  CheckMessage(status.message());
  CHECK(!absl::IsInternal(status)) << status;
  CHECK(absl::StartsWith(status.message(), ScratchPath(""))) << status;
}

io::ReadOptions CheckedOptions() {
  io::ReadOptions options;
  options.max_expansion_bytes = kMaxExpansionBytes;
  options.on_warning = [](const std::string& message) {
    CheckFileError(absl::UnknownError(message));
  };
  return options;
}

void CheckFormat(absl::string_view format_name, absl::string_view bytes,
                 const io::ReadOptions& options) {
  // With no slack behind the bytes, the sanitizer sees any read past the end.
  const std::vector<char> copy(bytes.begin(), bytes.end());
  bytes = absl::string_view(copy.data(), copy.size());

  const Format& format = *internal::FormatNamed(format_name).value();
  const std::string path = ScratchPath("input");
  const auto file = internal::InputFile::Borrow(path, bytes);
  internal::FormatOfContents(file);
  internal::Reading reading(options);
  const absl::StatusOr<io::Archive> archive =
      format.open({path, file}, reading);
  CheckFileError(archive.status());
  if (!archive.ok()) return;
  const io::Archive small = CheckEntries(*archive);
  if (!small.entries.empty()) CheckRoundTrip(small, format);
}

}  // namespace xla::fuzz
