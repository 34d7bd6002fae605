// The texts of page.html, page.css and page.js, which the build embeds.

#ifndef XLA_DIFF_INTERNAL_RENDER_PAGE_H_
#define XLA_DIFF_INTERNAL_RENDER_PAGE_H_

namespace xla::internal::diffing {

extern const char kPageHtml[];
extern const char kPageCss[];
extern const char kPageJs[];

}  // namespace xla::internal::diffing

#endif  // XLA_DIFF_INTERNAL_RENDER_PAGE_H_
