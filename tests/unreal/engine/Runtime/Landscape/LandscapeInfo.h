#pragma once

#include "Landscape.h"
