#include "xla/io/internal/origin.h"

#include <filesystem>
#include <system_error>

namespace xla::internal {
namespace {

std::string Absolute(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored);
}

}  // namespace

void Origin::SetFile(const std::string& path,
                     const std::optional<FileVersion>& version) {
  if (!version) return;
  const std::lock_guard<std::mutex> lock(mutex_);
  files_[Absolute(path)] = *version;
}

void Origin::ForgetFile(const std::string& path) {
  const std::lock_guard<std::mutex> lock(mutex_);
  files_.erase(Absolute(path));
}

bool Origin::HasPath(const std::string& path) const {
  const std::lock_guard<std::mutex> lock(mutex_);
  return files_.count(Absolute(path)) != 0;
}

void Origin::AddOtherFile(const std::string& path) {
  const std::optional<FileVersion> version = FileVersion::Of(path);
  const std::lock_guard<std::mutex> lock(mutex_);
  if (version) other_files_.push_back(*version);
}

Origin::Relation Origin::RelationTo(const std::string& path) const {
  const std::optional<FileVersion> target = FileVersion::Of(path);
  if (!target) return Relation::kUnrelated;
  const std::lock_guard<std::mutex> lock(mutex_);
  Relation relation = Relation::kUnrelated;
  for (const FileVersion& other : other_files_) {
    if (other.IsSameFile(*target)) return Relation::kOther;
  }
  for (const auto& [known, version] : files_) {
    if (version == *target) return Relation::kUnchanged;
    const std::optional<FileVersion> now = FileVersion::Of(known);
    if (now && now->IsSameFile(*target)) relation = Relation::kChanged;
  }
  return relation;
}

void Origin::AddDoubt(const std::string& message) {
  const std::lock_guard<std::mutex> lock(mutex_);
  if (doubt_.empty()) doubt_ = message;
}

std::string Origin::doubt() const {
  const std::lock_guard<std::mutex> lock(mutex_);
  return doubt_;
}

}  // namespace xla::internal
