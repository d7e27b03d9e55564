find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

assay_module(judge assay_image nlohmann_json::nlohmann_json)
assay_sources(assay_judge pixels comparison.cpp diagnosis.cpp flip*.cpp heat_map.cpp image_pair.cpp
  mistakes.cpp selection.cpp tolerance.cpp)
assay_vectorize(assay_judge pixels)
assay_sources(assay_judge files batch.cpp compare_files.cpp report/html.cpp report/junit.cpp report/report.cpp
  report/text.cpp)
assay_sources(assay_judge json report/escape.cpp report/json.cpp)
assay_embed(assay_judge report_page_file report/page/*)
target_link_libraries(assay_judge PRIVATE Threads::Threads)

assay_module(check assay_judge assay_scene assay_cpu)
assay_sources(assay_check all check/*.cpp)

add_subdirectory(validate)
