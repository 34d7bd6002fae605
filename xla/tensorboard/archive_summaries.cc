#include "xla/tensorboard/archive_summaries.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "xla/base/message.h"
#include "xla/io/internal/entry_source.h"
#include "xla/literal/literal_view.h"
#include "xla/tensorboard/event_file.h"
#include "xla/tensorboard/internal/real_elements.h"
#include "xla/view/value_range.h"

namespace xla::tensorboard {
namespace {

// More than a browser shows well, and it would swell the log.
constexpr int64_t kLongestImageSide = 8192;

bool IsPicture(absl::Span<const int64_t> sizes) {
  const bool has_channels =
      sizes.size() == 3 && (sizes[2] == 1 || sizes[2] == 3 || sizes[2] == 4);
  return (sizes.size() == 2 || has_channels) && sizes[0] <= kLongestImageSide &&
         sizes[1] <= kLongestImageSide;
}

ImageRange RangeFor(const internal::ArrayView& view,
                    const internal::ValueRange& range) {
  const bool is_unit = !primitive_util::IsIntegralType(view.type) &&
                       range.finite_count == view.count() && range.min >= 0 &&
                       range.max <= 1;
  return view.type == U8 || is_unit ? ImageRange::kStandard
                                    : ImageRange::kStretched;
}

std::string TagFor(const io::Archive& archive, const io::Entry& entry,
                   const std::string& tag) {
  if (!tag.empty()) {
    return archive.entries.size() == 1 ? tag
                                       : absl::StrCat(tag, "/", entry.name());
  }
  if (!entry.name().empty()) return entry.name();
  const std::string stem = std::filesystem::path(archive.name).stem();
  return stem.empty() ? "value" : stem;
}

class Summarizer {
 public:
  Summarizer(const WarningCallback& on_warning, SummarySink sink)
      : on_warning_(on_warning), sink_(sink) {}

  absl::Status Add(const LiteralBase& value, const std::string& tag,
                   const std::string& context) {
    const Shape& shape = value.shape();
    if (shape.IsTuple()) {
      for (int64_t i = 0; i < shape.tuple_shapes_size(); ++i) {
        const std::string member = absl::StrCat("{", i, "}");
        TF_RETURN_IF_ERROR(
            Add(LiteralSlice(value, {i}), tag + member, context + member));
      }
      return absl::OkStatus();
    }
    const absl::Status is_real = internal::CheckIsReal("TensorBoard", shape);
    if (!is_real.ok()) return Skip(internal::WithContext(context, is_real));
    if (ShapeUtil::IsScalar(shape)) {
      TF_ASSIGN_OR_RETURN(const Literal number, value.Convert(F64));
      return Keep(ScalarSummary(tag, number.Get<double>({})));
    }
    return AddArray(value, tag, context);
  }

  absl::Status Skip(const absl::Status& reason) {
    skipped_.emplace_back(reason.message());
    return absl::OkStatus();
  }

  // With nothing to show, what would have been a warning is the error.
  absl::Status Finish(const std::string& name) const {
    if (is_empty_) {
      return absl::InvalidArgumentError(
          skipped_.empty() ? name + ": there is nothing to log" : skipped_[0]);
    }
    for (const std::string& reason : skipped_) {
      internal::Warn(on_warning_, reason + "; it is left out");
    }
    return absl::OkStatus();
  }

 private:
  absl::Status AddArray(const LiteralBase& array, const std::string& tag,
                        const std::string& context) {
    const internal::ArrayView view = internal::ViewOf(array);
    const internal::ValueRange range = internal::RangeOf(view);
    if (range.finite_count == 0) {
      return Skip(absl::InvalidArgumentError(
          context + (view.count() == 0 ? ": it has no elements"
                                       : ": no element is finite")));
    }
    if (range.finite_count < view.count()) {
      internal::Warn(on_warning_,
                     absl::StrCat(context, ": the histogram leaves out ",
                                  internal::Counted(
                                      view.count() - range.finite_count,
                                      "element that is", "elements that are"),
                                  " NaN or infinite"));
    }
    TF_RETURN_IF_ERROR(Keep(HistogramSummary(tag, array)));
    if (!IsPicture(view.extents)) return absl::OkStatus();
    return Keep(ImageSummary(tag + "/image", array, RangeFor(view, range)));
  }

  absl::Status Keep(const absl::StatusOr<Summary>& summary) {
    is_empty_ = false;
    return summary.ok() ? sink_(*summary) : summary.status();
  }

  const WarningCallback& on_warning_;
  const SummarySink sink_;
  bool is_empty_ = true;
  std::vector<std::string> skipped_;
};

absl::Status Summarize(const io::Archive& archive,
                       const SummarizeOptions& options, SummarySink sink) {
  Summarizer summarizer(options.on_warning, sink);
  for (const io::Entry& entry : archive.entries) {
    // An entry that no literal can hold, as opposed to one that is damaged.
    if (absl::IsUnimplemented(entry.shape().status())) {
      TF_RETURN_IF_ERROR(summarizer.Skip(entry.shape().status()));
      continue;
    }
    TF_ASSIGN_OR_RETURN(const auto value, internal::ValuesOf(entry));
    TF_RETURN_IF_ERROR(summarizer.Add(
        *value, TagFor(archive, entry, options.tag), archive.Describe(entry)));
  }
  return summarizer.Finish(archive.name);
}

}  // namespace

absl::StatusOr<std::vector<Summary>> SummarizeArchive(
    const io::Archive& archive, const SummarizeOptions& options) {
  std::vector<Summary> summaries;
  TF_RETURN_IF_ERROR(Summarize(archive, options, [&](const Summary& summary) {
    summaries.push_back(summary);
    return absl::OkStatus();
  }));
  return summaries;
}

absl::Status LogArchive(const std::string& folder, const io::Archive& archive,
                        int64_t step, const SummarizeOptions& options) {
  return StreamLog(folder, step, [&](SummarySink write) {
    return Summarize(archive, options, write);
  });
}

}  // namespace xla::tensorboard
