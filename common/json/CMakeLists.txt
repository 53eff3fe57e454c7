find_package(nlohmann_json REQUIRED)
weft_library(json PRIVATE_LINK nlohmann_json::nlohmann_json)
