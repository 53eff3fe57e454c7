// The scenario language: programs, their parser, and the results of running them.
#pragma once

#include <weft/scenario/parse.hpp>
#include <weft/scenario/program.hpp>
#include <weft/scenario/result.hpp>
