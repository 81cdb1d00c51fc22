find_package(absl REQUIRED)
find_package(nlohmann_json REQUIRED)
ninefold_layer(rate ninefold_solve)
target_link_libraries(ninefold_rate PRIVATE absl::strings nlohmann_json::nlohmann_json)
