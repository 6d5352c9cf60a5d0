#pragma once

// The engine declares FTexture2DMipMap here.
#include "Engine/Texture2D.h"
