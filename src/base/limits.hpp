// Input past one of these is refused before any work is done.
#pragma once

#include <cstdint>

namespace assay::limits {

inline constexpr int image_side = 16'384;
inline constexpr std::uint64_t frame_bytes = std::uint64_t{8} << 30;  // --max-memory raises it
inline constexpr std::uint64_t scene_file_bytes = 16'000'000;
inline constexpr int blur_steps = 1'024;
inline constexpr int beam_segments = 4'096;
inline constexpr std::uint64_t frame_triangles = 50'000'000;
inline constexpr std::int64_t scene_steps = 1'000'000;
inline constexpr int shader_loop_iterations = 1'000'000;
inline constexpr std::uint64_t shader_bytes = 16'000'000;    // of SPIR-V
inline constexpr std::uint64_t shader_operations = 500'000;  // with functions inlined
inline constexpr std::uint64_t shader_scalars = 65'536;      // in one array, and in all variables together
inline constexpr std::uint64_t shader_nesting = 1'024;       // of branches
inline constexpr int shader_call_depth = 64;                 // calls and loops together; also of types
inline constexpr int shader_varyings = 128;                  // floats

}  // namespace assay::limits
