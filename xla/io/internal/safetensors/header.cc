#include "xla/io/internal/safetensors/header.h"

#include <tuple>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "xla/base/checked_math.h"
#include "xla/base/message.h"
#include "xla/base/utf8.h"
#include "xla/io/internal/containers/json.h"
#include "xla/literal/literal_errors.h"
#include "xla/numeric/unaligned.h"

namespace xla::internal {
namespace {

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr char kMetadataKey[] = "__metadata__";

// clang-format off
constexpr SafetensorsDtype kDtypes[] = {
    {"U64", U64, 64}, {"I64", S64, 64}, {"F64", F64, 64}, {"C64", C64, 64},
    {"F32", F32, 32}, {"U32", U32, 32}, {"I32", S32, 32},
    {"BF16", BF16, 16}, {"F16", F16, 16}, {"U16", U16, 16}, {"I16", S16, 16},
    {"F8_E5M2FNUZ", F8E5M2FNUZ, 8}, {"F8_E4M3FNUZ", F8E4M3FNUZ, 8},
    {"F8_E8M0", F8E8M0FNU, 8}, {"F8_E4M3", F8E4M3FN, 8}, {"F8_E5M2", F8E5M2, 8},
    {"I8", S8, 8}, {"U8", U8, 8},
    {"F6_E3M2", F6E3M2FN, 6}, {"F6_E2M3", F6E2M3FN, 6},
    {"F4", F4E2M1FN, 4}, {"BOOL", PRED, 8},
};
// clang-format on

// Gathers the fields of one tensor as the JSON goes by.
class TensorReader {
 public:
  // `path` starts at the tensor's own keys.
  absl::Status Take(JsonPath path, const JsonValue& value) {
    const std::string& field = path[0];
    if (field == "dtype") return TakeDtype(value);
    if (field == "shape") return TakeList(path, value, dimensions_);
    if (field == "data_offsets") return TakeList(path, value, offsets_);
    has_other_fields_ = true;
    return absl::OkStatus();
  }

  bool has_other_fields() const { return has_other_fields_; }

  absl::StatusOr<SafetensorsTensor> Finish() const {
    if (dtype_ == nullptr) return Invalid("dtype is missing");
    if (!dimensions_) return Invalid("shape is missing");
    if (!offsets_ || offsets_->size() != 2) {
      return Invalid("data_offsets must be two numbers");
    }
    return SafetensorsTensor{dtype_, *dimensions_, offsets_->front(),
                             offsets_->back()};
  }

 private:
  absl::Status TakeDtype(const JsonValue& value) {
    if (dtype_ != nullptr) return Invalid("dtype is given twice");
    dtype_ = SafetensorsDtypeNamed(value.text);
    if (dtype_ != nullptr) return absl::OkStatus();
    return value.IsNot("dtype", "a type of safetensors such as \"F32\"");
  }

  static absl::Status TakeList(JsonPath path, const JsonValue& value,
                               std::optional<DimensionVector>& list) {
    if (path.size() == 1) {
      if (value.kind != JsonValue::kArray) {
        return value.IsNot(path[0], "a list");
      }
      if (list) return Invalid(path[0], " is given twice");
      list.emplace();
    } else if (value.kind != JsonValue::kCount) {
      return value.IsNot("an item of " + path[0],
                         "an integer from 0 to 2^63 - 1");
    } else if (list->size() == kMaxRank) {
      return Invalid(path[0], " has more than ", kMaxRank, " numbers");
    } else {
      list->push_back(value.count);
    }
    return absl::OkStatus();
  }

  const SafetensorsDtype* dtype_ = nullptr;
  std::optional<DimensionVector> dimensions_;
  std::optional<DimensionVector> offsets_;
  bool has_other_fields_ = false;
};

absl::Status InTensor(absl::string_view name, const absl::Status& status) {
  return status.ok() ? status : WithContext("tensor " + Quoted(name), status);
}

class HeaderReader {
 public:
  absl::StatusOr<SafetensorsHeader> Read(absl::string_view json) && {
    TF_RETURN_IF_ERROR(
        WalkJson(json, [this](JsonPath path, const JsonValue& value) {
          return Take(path, value);
        }));
    TF_RETURN_IF_ERROR(FinishTensor());
    return std::move(header_);
  }

 private:
  absl::Status Take(JsonPath path, const JsonValue& value) {
    if (!path.empty() && path[0] == kMetadataKey) {
      return TakeMetadata(path, value);
    }
    if (path.size() > 1) {
      return InTensor(name_, tensor_->Take(path.subspan(1), value));
    }
    if (value.kind != JsonValue::kObject) {
      return value.IsNot(
          path.empty() ? "the header" : "tensor " + Quoted(path[0]),
          "an object");
    }
    if (path.empty()) return absl::OkStatus();
    TF_RETURN_IF_ERROR(FinishTensor());
    name_ = path[0];
    tensor_.emplace();
    return absl::OkStatus();
  }

  absl::Status TakeMetadata(JsonPath path, const JsonValue& value) {
    if (path.size() > 1) {
      if (value.kind != JsonValue::kString) {
        return value.IsNot("the metadata " + Quoted(path[1]), "a string");
      }
      header_.metadata[path[1]] = std::string(value.text);
    } else if (std::exchange(has_metadata_, true)) {
      return Invalid(kMetadataKey, " is given twice");
    } else if (value.kind != JsonValue::kObject &&
               value.kind != JsonValue::kNull) {
      return value.IsNot(kMetadataKey, "an object");
    }
    return absl::OkStatus();
  }

  absl::Status FinishTensor() {
    if (!tensor_) return absl::OkStatus();
    absl::StatusOr<SafetensorsTensor> tensor = tensor_->Finish();
    TF_RETURN_IF_ERROR(InTensor(name_, tensor.status()));
    header_.has_other_fields |= tensor_->has_other_fields();
    if (!header_.tensors.insert_or_assign(name_, *std::move(tensor)).second) {
      header_.repeated.push_back(name_);
    }
    return absl::OkStatus();
  }

  SafetensorsHeader header_;
  bool has_metadata_ = false;
  std::string name_;
  std::optional<TensorReader> tensor_;
};

absl::Status CheckPlace(const SafetensorsTensor& tensor, int64_t covered,
                        int64_t data_bytes) {
  TF_ASSIGN_OR_RETURN(const int64_t needed, tensor.NeededBytes());
  if (tensor.end - tensor.begin != needed) {
    return Invalid("its dtype and shape need ", Counted(needed, "byte"),
                   ", but its data_offsets are [", tensor.begin, ", ",
                   tensor.end, "]");
  }
  if (tensor.begin != covered) {
    return Invalid(
        "it starts at byte ", tensor.begin, " of the data, not at ", covered,
        ", so it ",
        tensor.begin < covered ? "overlaps another" : "leaves a gap");
  }
  if (tensor.end <= data_bytes) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat("it ends at byte ", tensor.end,
                   " of the data, but the file is cut short at ", data_bytes));
}

absl::Status CheckCoverage(const SafetensorsHeader& header,
                           int64_t data_bytes) {
  std::vector<const std::pair<const std::string, SafetensorsTensor>*> order;
  order.reserve(header.tensors.size());
  for (const auto& named : header.tensors) order.push_back(&named);
  absl::c_stable_sort(order, [](const auto* a, const auto* b) {
    return std::tie(a->second.begin, a->second.end) <
           std::tie(b->second.begin, b->second.end);
  });
  int64_t covered = 0;
  for (const auto* named : order) {
    TF_RETURN_IF_ERROR(
        InTensor(named->first, CheckPlace(named->second, covered, data_bytes)));
    covered = named->second.end;
  }
  if (covered == data_bytes) return absl::OkStatus();
  return Invalid("the last tensor is followed by ",
                 Counted(data_bytes - covered, "byte"),
                 ", but must end with the file");
}

absl::StatusOr<InputFile> FindJson(InputFile file) {
  TF_ASSIGN_OR_RETURN(const std::string front, file.Peek(kLengthBytes));
  if (front.size() < kLengthBytes) {
    return absl::DataLossError(absl::StrCat(
        "the file is cut short: it has ", Counted(file.size(), "byte"),
        ", and the length of the header alone takes ", kLengthBytes));
  }
  const auto length = LoadUnaligned<uint64_t>(front.data());
  file = file.Part(kLengthBytes);
  if (length > kMaxSafetensorsHeader) {
    return Invalid("not a safetensors file: its header is said to take ",
                   length, " bytes, and the limit is ", kMaxSafetensorsHeader);
  }
  if (static_cast<int64_t>(length) <= file.size()) return file.Part(0, length);
  return absl::DataLossError(
      absl::StrCat("the file is cut short: the header is said to take ", length,
                   " bytes, but ", file.size(), " follow"));
}

absl::StatusOr<std::string> Quote(absl::string_view text) {
  if (IsUtf8(text)) return JsonString(text);
  return Invalid("names and metadata must be UTF-8, which ", Quoted(text),
                 " is not");
}

}  // namespace

const SafetensorsDtype* SafetensorsDtypeOf(PrimitiveType type) {
  for (const SafetensorsDtype& dtype : kDtypes) {
    if (dtype.type == type) return &dtype;
  }
  return nullptr;
}

const SafetensorsDtype* SafetensorsDtypeNamed(absl::string_view name) {
  for (const SafetensorsDtype& dtype : kDtypes) {
    if (dtype.name == name) return &dtype;
  }
  return nullptr;
}

absl::StatusOr<int64_t> SafetensorsTensor::NeededBytes() const {
  const std::optional<int64_t> bits = CheckedProduct(dimensions, dtype->bits);
  if (bits && *bits % 8 == 0) return *bits / 8;
  return Invalid(dtype->name, " of shape [",
                 Abbreviated(absl::StrJoin(dimensions, ", "), 200), "] ",
                 bits ? "does not fill whole bytes, as safetensors demands"
                      : "is too large for 64-bit sizes");
}

bool HasSafetensorsHeader(const InputFile& file) {
  const absl::StatusOr<InputFile> place = FindJson(file);
  const absl::StatusOr<FileBytes> json =
      place.ok() ? place->Read() : place.status();
  if (!json.ok()) return false;
  const absl::string_view object = absl::StripAsciiWhitespace(json->bytes);
  return absl::StartsWith(object, "{") && absl::EndsWith(object, "}");
}

absl::StatusOr<SafetensorsHeader> ReadSafetensorsHeader(const InputFile& file) {
  TF_ASSIGN_OR_RETURN(const InputFile place, FindJson(file));
  TF_ASSIGN_OR_RETURN(const FileBytes json, place.Read());
  absl::StatusOr<SafetensorsHeader> header = HeaderReader().Read(json.bytes);
  TF_RETURN_IF_ERROR(WithContext("in the header", header.status()));
  header->data_offset = kLengthBytes + place.size();
  TF_RETURN_IF_ERROR(CheckCoverage(*header, file.size() - header->data_offset));
  return header;
}

absl::StatusOr<std::string> FormatSafetensorsHeader(
    absl::Span<const std::pair<std::string, SafetensorsTensor>> tensors,
    const io::Metadata& metadata) {
  std::vector<std::string> members;
  for (const auto& [key, value] : metadata) {
    TF_ASSIGN_OR_RETURN(const std::string quoted_key, Quote(key));
    TF_ASSIGN_OR_RETURN(const std::string quoted_value, Quote(value));
    members.push_back(absl::StrCat(quoted_key, ":", quoted_value));
  }
  if (!members.empty()) {
    members = {absl::StrCat(JsonString(kMetadataKey), ":{",
                            absl::StrJoin(members, ","), "}")};
  }
  for (const auto& [name, tensor] : tensors) {
    if (name == kMetadataKey) {
      return Invalid("the name ", kMetadataKey, " is reserved in safetensors");
    }
    TF_ASSIGN_OR_RETURN(const std::string quoted, Quote(name));
    members.push_back(absl::StrCat(
        quoted, R"(:{"dtype":")", tensor.dtype->name, R"(","shape":[)",
        absl::StrJoin(tensor.dimensions, ","), R"(],"data_offsets":[)",
        tensor.begin, ",", tensor.end, "]}"));
  }
  std::string json = absl::StrCat("{", absl::StrJoin(members, ","), "}");
  json.append(-json.size() % kLengthBytes, ' ');
  if (json.size() > kMaxSafetensorsHeader) {
    return Invalid("the header would take ", json.size(),
                   " bytes, and the limit is ", kMaxSafetensorsHeader);
  }
  std::string length(kLengthBytes, '\0');
  StoreUnaligned<uint64_t>(json.size(), length.data());
  return length + json;
}

}  // namespace xla::internal
