weft_library(hang_report)
