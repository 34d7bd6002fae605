// A program written against xlit 0.1.0. Frozen: see ../README.md.

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "tsl/lib/core/status_test_util.h"
#include "tsl/platform/env.h"
#include "tsl/platform/errors.h"
#include "tsl/platform/logging.h"
#include "tsl/platform/macros.h"
#include "tsl/platform/ml_dtypes.h"
#include "tsl/platform/protobuf.h"
#include "tsl/platform/status.h"
#include "tsl/platform/status_matchers.h"
#include "tsl/platform/statusor.h"
#include "tsl/platform/test.h"
#include "xla/array.h"
#include "xla/array2d.h"
#include "xla/array3d.h"
#include "xla/array4d.h"
#include "xla/diff/diff.h"
#include "xla/diff/report.h"
#include "xla/diff/tolerance.h"
#include "xla/dlpack/dlpack.h"
#include "xla/error_spec.h"
#include "xla/hlo/parser/hlo_parser.h"
#include "xla/hlo/parser/literal_parser.h"
#include "xla/hlo/testlib/test.h"
#include "xla/hlo/testlib/test_helpers.h"
#include "xla/index_util.h"
#include "xla/input_options.h"
#include "xla/io/archive.h"
#include "xla/io/io.h"
#include "xla/io/listing.h"
#include "xla/io/options.h"
#include "xla/io/transform.h"
#include "xla/layout.h"
#include "xla/layout_tile.h"
#include "xla/layout_util.h"
#include "xla/literal.h"
#include "xla/literal_comparison.h"
#include "xla/literal_util.h"
#include "xla/map_util.h"
#include "xla/overflow_util.h"
#include "xla/packed_literal_reader.h"
#include "xla/permutation_util.h"
#include "xla/primitive_util.h"
#include "xla/primitive_util_native.h"
#include "xla/print/grid.h"
#include "xla/print/numpy_style.h"
#include "xla/print/plot.h"
#include "xla/print/preview.h"
#include "xla/print/shape_report.h"
#include "xla/printer.h"
#include "xla/shape.h"
#include "xla/shape_index.h"
#include "xla/shape_layout.h"
#include "xla/shape_tree.h"
#include "xla/shape_util.h"
#include "xla/status_macros.h"
#include "xla/tensor_slice.h"
#include "xla/tensor_slice.pb.h"
#include "xla/tensor_slice_util.h"
#include "xla/tensorboard/archive_summaries.h"
#include "xla/tensorboard/event_file.h"
#include "xla/tensorboard/mesh.h"
#include "xla/tensorboard/summary.h"
#include "xla/tensorflow/checkpoint_writer.h"
#include "xla/tensorflow/tensor_proto.h"
#include "xla/test.h"
#include "xla/test_helpers.h"
#include "xla/testing/fixture.h"
#include "xla/testing/matchers.h"
#include "xla/testing/random.h"
#include "xla/tests/literal_test_util.h"
#include "xla/text_literal_reader.h"
#include "xla/text_literal_writer.h"
#include "xla/thread_limit.h"
#include "xla/tsl/lib/core/bitmap.h"
#include "xla/tsl/lib/core/status_test_util.h"
#include "xla/tsl/platform/env.h"
#include "xla/tsl/platform/errors.h"
#include "xla/tsl/platform/logging.h"
#include "xla/tsl/platform/macros.h"
#include "xla/tsl/platform/ml_dtypes.h"
#include "xla/tsl/platform/protobuf.h"
#include "xla/tsl/platform/status.h"
#include "xla/tsl/platform/status_matchers.h"
#include "xla/tsl/platform/statusor.h"
#include "xla/tsl/platform/test.h"
#include "xla/types.h"
#include "xla/util.h"
#include "xla/util_errors.h"
#include "xla/util_index.h"
#include "xla/util_math.h"
#include "xla/version.h"
#include "xla/xla_data.pb.h"

namespace xla {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::StartsWith;
using ::tsl::testing::IsOk;
using ::tsl::testing::IsOkAndHolds;
using ::tsl::testing::StatusIs;

Literal Matrix() {
  return LiteralUtil::CreateR2<float>({{1, 2, 3}, {4, 5, 6}});
}

std::string Scratch(const std::string& name) {
  return tsl::testing::TmpDir() + "/" + name;
}

absl::StatusOr<int64_t> RankOf(absl::string_view text) {
  TF_RET_CHECK(!text.empty()) << "no shape";
  TF_ASSIGN_OR_RETURN(const Shape shape, ParseShape(text));
  TF_RETURN_IF_ERROR(ShapeUtil::ValidateShape(shape));
  return shape.rank();
}

TEST(ApiTest, Version) { EXPECT_THAT(XLIT_VERSION, HasSubstr(".")); }

TEST(ApiTest, StatusesAndChecks) {
  EXPECT_THAT(RankOf("f32[2,3]"), IsOkAndHolds(2));
  EXPECT_THAT(RankOf(""), StatusIs(tsl::error::INTERNAL, HasSubstr("shape")));
  EXPECT_IS_NOT_OK(InvalidArgument("%d", 1));
  EXPECT_EQ(AddStatus(UnimplementedStrCat("b", 1), "a").message(), "a: b1");
  EXPECT_TRUE(tsl::errors::IsNotFound(tsl::errors::NotFound("a", 1)));
  const tsl::StatusOr<int> one = 1;
  TF_EXPECT_OK(one.status());
  TF_CHECK_OK(tsl::OkStatus());
  CHECK_EQ(*one, 1) << "never shown";
  VLOG(9) << TF_PREDICT_TRUE(one.ok());
}

TEST(ApiTest, ElementTypes) {
  EXPECT_EQ(static_cast<float>(bfloat16(1.5) * bfloat16(2)), 3);
  EXPECT_EQ(static_cast<float>(Eigen::half(0.5)), 0.5);
  EXPECT_EQ(static_cast<float>(tsl::float8_e4m3fn(0.3)), 0.3125);
  EXPECT_EQ(static_cast<int>(s4(7) + s4(1)), -8);
  static_assert(is_complex_v<complex64> && is_intN_v<u2>);
  static_assert(primitive_util::NativeToPrimitiveType<half>() == F16);
  static_assert(sizeof(primitive_util::NativeTypeOf<C128>) == 16);
  EXPECT_EQ(primitive_util::BitWidth(F4E2M1FN), 4);
  EXPECT_TRUE(primitive_util::CastPreservesValues(S16, F32));
  EXPECT_EQ(primitive_util::LowercasePrimitiveTypeName(PRED), "pred");
  EXPECT_THAT(primitive_util::StringToPrimitiveType("u8"), IsOkAndHolds(U8));
  EXPECT_EQ(primitive_util::ComplexTypeSwitch<int>(
                [](auto type) { return primitive_util::ByteWidth(type); }, C64),
            8);
}

TEST(ApiTest, SmallHelpers) {
  EXPECT_EQ(RoundUpTo(13, 8) + CeilOfRatio(7, 2) + Log2Floor(8U), 23);
  EXPECT_EQ(Product({2, 3}), 6);
  EXPECT_EQ(VectorString(DimensionVector{1, 2}), "(1, 2)");
  EXPECT_THAT(CommonFactors({2, 3, 5}, {6, 5}), SizeIs(3));
  EXPECT_THAT(InversePermutation({2, 0, 1}), ElementsAre(1, 2, 0));
  EXPECT_TRUE(OverflowSafeMultiply(INT64_MAX, 2).second);
  std::map<int, int> map;
  InsertOrDie(&map, 1, 2);
  EXPECT_EQ(FindOrDie(map, 1), 2);
  StringPrinter printer;
  AppendCat(&printer, "a", 1);
  EXPECT_EQ(std::move(printer).ToString(), "a1");
}

TEST(ApiTest, Shapes) {
  Shape shape =
      ShapeUtil::MakeShapeWithDenseLayout(F32, {3, 5}, {1, 0}, {Tile({2, 2})});
  EXPECT_EQ(ShapeUtil::HumanStringWithLayout(shape), "f32[3,5]{1,0:T(2,2)}");
  EXPECT_EQ(ShapeUtil::ByteSizeOf(shape), 60);
  EXPECT_EQ(ShapeUtil::ArraySize(shape), 96);
  EXPECT_EQ(IndexUtil::MultidimensionalIndexToLinearIndex(shape, {1, 2}), 7);
  EXPECT_EQ(LayoutUtil::LinearIndex(shape, {1, 2}), 6);
  EXPECT_THAT(Shape::FromProto(shape.ToProto()), IsOkAndHolds(shape));
  EXPECT_THAT(ParseLayout("{1,0:T(2,2)}"), IsOkAndHolds(shape.layout()));

  LayoutUtil::ClearTiles(&shape);
  const Shape transposed = ShapeUtil::PermuteDimensions({1, 0}, shape);
  EXPECT_TRUE(ShapeUtil::TransposeIsBitcast(shape, transposed, {1, 0}));
  EXPECT_FALSE(Shape::Equal().IgnoreLayout()(shape, transposed));
  shape.set_dynamic_dimension(0, true);
  EXPECT_EQ(ShapeUtil::MakeProgramShape({}, shape).ToString(),
            "() -> f32[<=3,5]");
}

TEST(ApiTest, Tuples) {
  const Shape tuple = ParseShape("(f32[2,3], (s32[], token[]))").value();
  std::string paths;
  ShapeUtil::ForEachLeafShape(tuple, [&](const Shape&, const ShapeIndex& at) {
    paths += at.ToString();
  });
  EXPECT_EQ(paths, "{0}{1,0}{1,1}");
  ShapeTree<int> tree(tuple, 1);
  *tree.mutable_element({1, 0}) = 2;
  EXPECT_EQ(tree.element({1, 0}) + tree.leaf_count(), 5);
  ShapeLayout layouts(tuple);
  layouts.ResetLayout(LayoutUtil::MakeLayout({0, 1}), {0});
  EXPECT_FALSE(layouts.MatchesLayoutInShape(tuple));
}

TEST(ApiTest, Arrays) {
  const Array2D<float> matrix = {{1, 2, 3}, {4, 5, 6}};
  EXPECT_EQ(LiteralUtil::CreateR2FromArray2D(matrix), Matrix());
  Array4D<float> images(1, 1, 2, 3);
  images.FillWithYX(matrix);
  EXPECT_EQ(images(0, 0, 1, 2), 6);
  Array<float> cube = Array3D<float>(1, 2, 3);
  cube.FillIota(1);
  EXPECT_EQ(cube(0, 1, 2), 6);
  tsl::core::Bitmap bits(2);
  bits.set(1);
  EXPECT_EQ(LiteralUtil::CreateR1(bits).ToString(), "pred[2] {0, 1}");
}

TEST(ApiTest, Literals) {
  const ScopedThreadLimit one_thread(1);
  Literal matrix = Matrix();
  matrix.Set<float>({0, 0}, 7);
  EXPECT_EQ(matrix.Transpose({1, 0}).Get<float>({2, 1}), 6);
  EXPECT_EQ(matrix.Relayout(Layout({0, 1})).data<float>()[1], 4);
  EXPECT_EQ(matrix.Slice({0, 0}, {1, 2}).Reshape({2})->Convert(S8)->ToString(),
            "s8[2] {7, 2}");
  EXPECT_IS_NOT_OK(matrix.TrySlice({0, 0}, {9, 9}));
  EXPECT_TRUE(LiteralUtil::One(F32).Broadcast(matrix.shape(), {})->IsAll(1));

  MutableBorrowingLiteral borrowed(&matrix);
  TF_ASSERT_OK(borrowed.Populate<float>(
      [](absl::Span<const int64_t> at) { return at[1]; }));
  EXPECT_EQ(BorrowingLiteral(static_cast<const char*>(matrix.untyped_data()),
                             matrix.shape())
                .GetAsDouble({1, 2}),
            2);
  matrix.SetDynamicSize(0, 1);
  EXPECT_EQ(matrix.ToStatic().element_count(), 3);

  Literal tuple =
      LiteralUtil::MakeTupleOwned(Matrix(), LiteralUtil::CreateToken());
  EXPECT_TRUE(LiteralSlice(tuple, {0}) == Matrix());
  EXPECT_THAT(tuple.DecomposeTuple(), SizeIs(2));
  EXPECT_IS_OK(MakeFakeLiteral(Matrix().shape()));
}

TEST(ApiTest, LiteralsAsBytesAndText) {
  const Literal matrix = Matrix();
  const LiteralProto proto = matrix.ToProto();
  const tsl::protobuf::Message& message = proto;
  EXPECT_EQ(Literal::CreateFromProto(proto).value(), matrix);
  EXPECT_EQ(Literal::DeserializeFromString(*matrix.SerializeAsString()).value(),
            matrix);
  EXPECT_EQ(ParseLiteral(matrix.ToString()).value(), matrix);
  EXPECT_EQ(ParseLiteral(matrix.shape(), matrix.ToStringWithoutShape()).value(),
            matrix);

  tsl::Env* env = tsl::Env::Default();
  TF_EXPECT_OK(tsl::WriteBinaryProto(env, Scratch("m.pb"), message));
  TF_ASSERT_OK(tsl::WriteStringToFile(env, Scratch("packed"), "\1\2"));
  std::unique_ptr<tsl::RandomAccessFile> file;
  TF_ASSERT_OK(env->NewRandomAccessFile(Scratch("packed"), &file));
  PackedLiteralReader reader(file.release());
  EXPECT_EQ(reader.Read(ShapeUtil::MakeShape(U8, {2}))->ToString(),
            "u8[2] {1, 2}");
  EXPECT_TRUE(reader.IsExhausted());
}

TEST(ApiTest, IndexedText) {
  TF_ASSERT_OK(TextLiteralWriter::WriteToPath(Matrix(), Scratch("m.txt")));
  EXPECT_EQ(TextLiteralReader::ReadPath(Scratch("m.txt")).value(), Matrix());
  EXPECT_THAT(TextLiteralWriter::WriteToString(Matrix()),
              IsOkAndHolds(StartsWith("f32[2,3]\n(0, 0): 1\n")));

  TextReadOptions options;
  options.strict = true;
  options.fill = "7";
  options.on_warning =
      WarningCallback([](const std::string& text) { FAIL() << text; });
  options.max_expansion_bytes = 1 << 20;
  options.map_file = false;
  EXPECT_EQ(TextLiteralReader::ReadString("s8[2]\n(0): 1\n", options, "name")
                ->ToString(),
            "s8[2] {1, 7}");
}

TEST(ApiTest, Comparison) {
  const Literal one = LiteralUtil::CreateR0<float>(1);
  const Literal close = LiteralUtil::CreateR0<float>(1.01);
  ErrorSpec spec(/*aabs=*/0.1, /*arel=*/0, /*relaxed_nans=*/true);
  spec.all_nans_are_equivalent = false;
  spec.fewer_infs_ok = true;
  spec.low_precision_fp_error_spec.type = BF16;
  spec.low_precision_fp_error_spec.within_n_values = 1;
  EXPECT_IS_NOT_OK(literal_comparison::Equal(one, close));
  TF_EXPECT_OK(literal_comparison::Near(one, close, spec, true, nullptr));
  EXPECT_TRUE(LiteralTestUtil::Near(one, close, spec));
  LiteralTestUtil::ExpectR0Equal<float>(1, one);
}

TEST(ApiTest, Slices) {
  const TensorSlice slice = TensorSlice::Parse("-:1,2").value();
  EXPECT_THAT(TensorSlice::Create({{}, {1, 2}}), IsOkAndHolds(slice));
  EXPECT_EQ(slice.ToProto().extent_size(), 2);
  EXPECT_THAT(slice.ToBox({2, 3})->limit, ElementsAre(2, 3));
  Literal matrix = Matrix();
  const Literal part = ReadSlice(matrix, slice).value();
  TF_EXPECT_OK(WriteSlice(part, slice, matrix));
  const std::vector<Shard> shards = SplitIntoShards(matrix, {2, 1}).value();
  EXPECT_EQ(AssembleShards(matrix.shape(), shards).value(), Matrix());
  const LazyShard whole = {"whole", TensorSlice(2), matrix.shape(), Matrix};
  EXPECT_EQ(AssembleLazyShards(matrix.shape(), {whole}).value(), Matrix());
}

TEST(ApiTest, Files) {
  io::Archive archive;
  archive.entries.emplace_back("m", Matrix());
  archive.metadata["key"] = "value";
  io::WriteOptions write;
  write.format = "npz";
  write.compress = true;
  write.expect_layouts = true;
  write.on_warning = [](const std::string&) {};
  TF_ASSERT_OK(io::Save(archive, Scratch("archive"), write));
  EXPECT_EQ(io::Load(Scratch("archive:m")).value(), Matrix());

  TF_ASSERT_OK_AND_ASSIGN(archive, io::Open(Scratch("archive")));
  EXPECT_EQ(archive.format, "npz");
  const io::Entry entry = archive.Find("m").value();
  EXPECT_EQ(archive.Describe(entry), archive.name + ":" + entry.name());
  EXPECT_THAT(entry.shape(), IsOkAndHolds(Matrix().shape()));
  EXPECT_TRUE(**entry.View() == *entry.Read(TensorSlice(2)));

  TF_ASSERT_OK(io::Save(Matrix(), Scratch("m.raw")));
  io::ReadOptions read;
  read.format = "raw";
  read.as = F32;
  read.shape = Matrix().shape();
  EXPECT_EQ(io::OpenEntry(Scratch("m.raw"), read)->Read().value(), Matrix());
  EXPECT_THAT(io::FormatNames(), ::testing::Contains("safetensors"));
}

TEST(ApiTest, TransformingAndListing) {
  io::Transformation steps;
  steps.slice = *TensorSlice::Parse("-:0,2");
  steps.type = S8;
  steps.lossy = true;
  steps.layout = Layout({0, 1});
  const io::Archive small =
      io::Transform({{io::Entry("m", Matrix())}}, steps).value();
  io::ListingOptions options;
  options.statistics = true;
  options.json = true;
  const io::Listing listing = io::ListEntries(small, options);
  TF_EXPECT_OK(listing.status);
  EXPECT_THAT(listing.text, HasSubstr("s8[2,2]{0,1}"));
}

TEST(ApiTest, Printing) {
  PreviewOptions options;
  options.numpy.threshold = 100;
  options.numpy.edge_items = 2;
  options.numpy.line_width = 80;
  options.numpy.precision = 3;
  options.numpy.suppress_small = true;
  EXPECT_THAT(ToNumpyString(Matrix(), options.numpy),
              IsOkAndHolds("[[1. 2. 3.]\n [4. 5. 6.]]"));

  options.grid.region = GridOptions::Region::kValid;
  options.grid.precision_type = GridOptions::Precision::kCustom;
  options.grid.precision = 2;
  options.grid.align_columns = false;
  options.grid.element_delim = ",";
  options.grid.row_delim = ";";
  options.grid.channels = 1;
  options.grid.padding = {/*top=*/1, /*right=*/0, /*bottom=*/0, /*left=*/0};
  options.grid.valid_region = GridOptions::Rectangle{1, 0, 2, 1};
  EXPECT_THAT(ToGridString(Matrix(), options.grid), IsOkAndHolds("5,6,;;"));
  std::ostringstream stream;
  stream << Grid(Matrix(), options.grid);
  EXPECT_THAT(ToTitledGridString(Matrix(), "t", 7, options.grid),
              IsOkAndHolds("t:\n" + stream.str()));

  options.style = PreviewOptions::Style::kGrid;
  options.grid_title = "t";
  options.grid_limit = 7;
  EXPECT_THAT(Preview("", Matrix(), options), IsOkAndHolds("t:\n5,6,;;"));
  EXPECT_THAT(ExplainShape(Matrix().shape()), IsOkAndHolds(HasSubstr("24")));
}

TEST(ApiTest, Plotting) {
  PlotOptions options;
  options.title = "m";
  options.min = 0;
  options.max = 10;
  options.bins = 5;
  EXPECT_THAT(PlotHeatMap(Matrix(), options), IsOkAndHolds(HasSubstr("PNG")));
  EXPECT_THAT(PlotHistogram(Matrix(), options), IsOkAndHolds(HasSubstr("PNG")));
}

TEST(ApiTest, Tolerances) {
  const diff::Tolerance all =
      diff::Tolerance().Abs(1).Rel(2).Atol(3).Rtol(4).Ulps(5).Outliers(0.5);
  EXPECT_EQ(all.abs + all.rel + all.atol + all.rtol + *all.ulps + all.outliers,
            15.5);
  TF_EXPECT_OK(all.Validate());
  EXPECT_TRUE(diff::Tolerance().Bitwise().bitwise);
  EXPECT_EQ(diff::Tolerance().ToString(), "exact");
}

TEST(ApiTest, Reports) {
  const Literal expected =
      fixture::RandomNormal(ShapeUtil::MakeShape(F32, {8, 8}), /*seed=*/1);
  diff::Options options;
  options.tolerance = diff::Tolerance().Rel(1e-3);
  options.only = "";
  options.find_causes = true;
  options.measure_passing = true;
  options.heat_maps = true;
  const diff::Report report =
      diff::Compare(expected, expected.Transpose({1, 0}), options).value();
  ASSERT_FALSE(report.equal());
  EXPECT_EQ(report.expected_name + report.actual_name, "");
  EXPECT_THAT(report.ToString() + report.ToJson(), HasSubstr("transposed"));
  EXPECT_THAT(report.ToHtml(), HasSubstr("<html"));

  const diff::EntryReport& entry = *report.FirstDifference();
  EXPECT_EQ(entry.outcome, diff::Outcome::kValuesDiffer);
  EXPECT_EQ(entry.expected_shape, entry.actual_shape);
  EXPECT_EQ(entry.elements - entry.mismatches, 8);
  EXPECT_EQ(entry.non_finite_mismatches, 0);
  EXPECT_FALSE(entry.is_reshaped);
  EXPECT_EQ(entry.causes.at(0).kind, diff::CauseKind::kTransposed);
  EXPECT_EQ(diff::CauseKindName(diff::CauseKind::kByteSwapped), "byte_swapped");
  EXPECT_EQ(entry.worst.at(0).errors->abs, entry.max_errors->abs);
  EXPECT_NE(entry.worst.at(0).expected, entry.worst.at(0).actual);
  EXPECT_LT(entry.histogram.at(0).from, entry.histogram.at(0).to);
  EXPECT_EQ(entry.profiles.at(0).indices, entry.profiles.at(0).size);
}

TEST(ApiTest, Fixtures) {
  const std::string path = Scratch("golden.npy");
  TF_ASSERT_OK(io::Save(Matrix(), path));
  EXPECT_EQ(fixture::Path(path), path);
  EXPECT_THAT(fixture::Load(path), fixture::Equals(Matrix()));
  EXPECT_THAT(fixture::Load(path, "f32[2,3]{0,1}"),
              fixture::Near(Matrix(), diff::Tolerance().Abs(1)));
  EXPECT_THAT(fixture::Open(path), fixture::MatchesGolden(path));
}

// Golden files depend on these bits.
TEST(ApiTest, RandomLiterals) {
  const Shape pair = ShapeUtil::MakeShape(F32, {2});
  EXPECT_EQ(fixture::Random(pair, 1).ToString(),
            "f32[2] {-0.263620973, 0.887128472}");
  EXPECT_EQ(fixture::RandomUniform(pair, 1, 10, 20).ToString(),
            "f32[2] {13.6818953, 19.4356422}");
  EXPECT_EQ(fixture::RandomNormal(pair, 1, 0, 1).ToString(),
            "f32[2] {-0.317143947, 2.37539792}");
}

TEST(ApiTest, TensorFlow) {
  const tf::TensorProto proto =
      tf::ToTensorProto(Matrix(), tf::TensorEncoding::kTypedField).value();
  EXPECT_EQ(proto.float_val_size(), 6);
  EXPECT_EQ(tf::FromTensorProto(proto, InputOptions()).value(), Matrix());

  tf::CheckpointOptions options;
  options.num_shards = 2;
  options.alignment = 64;
  TF_ASSERT_OK_AND_ASSIGN(
      auto writer, tf::CheckpointWriter::Create(Scratch("model"), options));
  TF_ASSERT_OK(writer.Add("a", Matrix(), /*shard=*/0));
  TF_ASSERT_OK(writer.AddSlice("b", Matrix().shape(), TensorSlice(2), Matrix(),
                               /*shard=*/1));
  TF_ASSERT_OK(writer.Commit());
  EXPECT_EQ(io::Load(Scratch("model:b")).value(), Matrix());
}

TEST(ApiTest, Summaries) {
  const Literal faces = LiteralUtil::CreateR2<int32_t>({{0, 1, 0}});
  const Literal matrix = Matrix();
  tensorboard::MeshOptions parts;
  parts.faces = faces;
  parts.colors = matrix;
  parts.config = "{}";
  parts.integer_form = true;
  const tensorboard::Summary summary =
      tensorboard::MeshSummary("m", matrix, parts).value();
  EXPECT_THAT(tensorboard::ToPythonText(summary), HasSubstr("m_VERTEX"));
  TF_ASSERT_OK(tensorboard::SaveSummary(summary, Scratch("mesh.pb")));
  const std::vector<tensorboard::Mesh> meshes =
      tensorboard::MeshesFromSummary(
          *tensorboard::LoadSummary(Scratch("mesh.pb")))
          .value();
  const tensorboard::Mesh& mesh = meshes.at(0);
  EXPECT_EQ(mesh.tag + mesh.config, "m{}");
  EXPECT_EQ(mesh.vertices.shape().ToString(), "f32[1,2,3]");
  EXPECT_TRUE(mesh.faces && mesh.colors);

  EXPECT_IS_OK(tensorboard::HistogramSummary("h", matrix));
  EXPECT_IS_OK(tensorboard::ImageSummary("i", matrix,
                                         tensorboard::ImageRange::kStretched));
  EXPECT_IS_OK(tensorboard::TextSummary("t", "text"));
}

TEST(ApiTest, Logs) {
  TF_ASSERT_OK_AND_ASSIGN(auto writer,
                          tensorboard::EventWriter::Create(Scratch("live")));
  TF_ASSERT_OK(writer.Write(*tensorboard::ScalarSummary("loss", 0.5),
                            /*step=*/7, /*wall_time=*/1));
  int64_t step = 0;
  TF_EXPECT_OK(tensorboard::ForEachEvent(
      writer.path(),
      [&](const tensorboard::Event& event) { step = event.step(); }));
  EXPECT_EQ(step, 7);

  tensorboard::SummarizeOptions options;
  options.tag = "tag";
  options.on_warning = [](const std::string& text) { FAIL() << text; };
  const auto summaries =
      tensorboard::SummarizeArchive({{io::Entry("m", Matrix())}}, options);
  ASSERT_THAT(summaries, IsOk());
  TF_EXPECT_OK(tensorboard::WriteLog(Scratch("log"), *summaries, /*step=*/0));
}

TEST(ApiTest, DLPack) {
  DLManagedTensor* tensor = ToDLPack(Matrix()).value();
  EXPECT_TRUE(**BorrowDLTensor(tensor->dl_tensor) == Matrix());
  EXPECT_TRUE(**FromDLPack(tensor) == Matrix());
#if XLIT_HAS_VERSIONED_DLPACK
  EXPECT_TRUE(**FromDLPack(*ToVersionedDLPack(Matrix())) == Matrix());
  const auto shared = std::make_shared<const Literal>(Matrix());
  EXPECT_TRUE(**FromDLPack(*ToReadOnlyDLPack(shared)) == Matrix());
#endif
}

}  // namespace
}  // namespace xla
