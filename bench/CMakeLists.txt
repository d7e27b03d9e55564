# Measuring tools. Build them by name, such as `cmake --build build --target plant_bugs`.
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

add_executable(envelope_cost EXCLUDE_FROM_ALL envelope_cost.cpp)
target_link_libraries(envelope_cost PRIVATE assay_validate assay_stages)

add_executable(plant_bugs EXCLUDE_FROM_ALL)
assay_sources(plant_bugs all planted_bugs/*.cpp)
target_compile_options(plant_bugs PRIVATE -O0)
target_link_libraries(plant_bugs PRIVATE assay_validate assay_stages assay_gpu nlohmann_json::nlohmann_json
  tomlplusplus::tomlplusplus)
