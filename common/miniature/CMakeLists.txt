# The parts that chapter 08's schedulers in miniature have in common.
weft_library(miniature LINK weft_scenario weft_trace)
