weft_library(stages LINK weft_15_work_stealing)
