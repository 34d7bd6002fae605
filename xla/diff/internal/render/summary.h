// The sentences that the text and the page of a report share.

#ifndef XLA_DIFF_INTERNAL_RENDER_SUMMARY_H_
#define XLA_DIFF_INTERNAL_RENDER_SUMMARY_H_

#include <string>

#include "xla/diff/report.h"

namespace xla::internal::diffing {

// Safe to show, and of bounded length: "q_proj", or "q_proj = Qcur".
std::string NameText(const diff::EntryReport& entry);

// "f32[2,3]", or "f32[2,3] vs bf16[2,3]".
std::string ShapesText(const diff::EntryReport& entry);

// "equal", "3 of 6 elements differ (50%)", "missing in actual" and the like.
std::string OutcomeText(const diff::EntryReport& entry);

// How arrays of different shapes were compared all the same, or "".
std::string ReshapeText(const diff::EntryReport& entry);

// "relative L2 error 0.02, cosine 0.9998, SNR 34 dB".
std::string SimilarityText(const diff::Similarity& similarity);

// "2 of 5 entries differ, 1 missing in actual".
std::string TotalsText(const diff::Report& report);

// Where several entries first diverge, or that they do not; "" if all pass.
std::string DivergenceText(const diff::Report& report);

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_RENDER_SUMMARY_H_
