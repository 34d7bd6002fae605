#include "xla/io/internal/numpy/npy.h"

#include <utility>

#include "xla/io/internal/numpy/dtype.h"
#include "xla/io/internal/numpy/npy_header.h"
#include "xla/io/internal/stored_array.h"

namespace xla::internal {
namespace {

absl::StatusOr<io::Archive> Open(const Source& source,
                                 const io::ReadOptions& options) {
  const absl::string_view bytes = source.file.bytes();
  TF_ASSIGN_OR_RETURN(
      NpyHeader header,
      ReadNpyHeader(bytes, bytes.size(), source.file.name(), options));
  return ArchiveOf(
      StoredEntry("",
                  {source.file,
                   bytes.substr(header.data_offset, header.data_bytes),
                   std::move(header.shape),
                   {.big_endian = header.big_endian}},
                  options.on_warning));
}

absl::Status Write(const io::Archive& archive, OutputFile& file,
                   const io::WriteOptions&) {
  TF_ASSIGN_OR_RETURN(const auto values, archive.entries.front().View());
  return NpyBytes(*values).WriteTo(
      [&](absl::string_view part) { return file.Write(part); });
}

}  // namespace

NpyBytes::NpyBytes(const LiteralBase& array) : elements_(ViewOf(array)) {
  const Shape& shape = array.shape();
  const ArrayView reversed = elements_.Transpose(
      LayoutUtil::MakeDescendingLayout(shape.rank()).minor_to_major());
  const bool fortran_order = !elements_.IsRowMajor() && reversed.IsRowMajor();
  header_ = FormatNpyHeader(elements_.type, elements_.extents, fortran_order);
  if (fortran_order) elements_ = reversed;
}

int64_t NpyBytes::size() const {
  return header_.size() + elements_.count() * elements_.element_bytes;
}

absl::Status NpyBytes::WriteTo(ByteSink sink) const {
  TF_RETURN_IF_ERROR(sink(header_));
  return WriteRowMajor(elements_, sink);
}

const Format kNpyFormat = {
    .name = "npy",
    .patterns = "*.npy",
    .holds = kColumnMajor,
    .has_type = HasDtype,
    .sniff = HasNpyMagic,
    .open = Open,
    .write = Write,
};

}  // namespace xla::internal
