#pragma once

#include <numeric>

#include <support/catch.hpp>
