#pragma once

#include "CoreMinimal.h"

// Seen in: public callers. The engine's key is a struct.
namespace EKeys
{
inline const FName LeftMouseButton = u"LeftMouseButton";
}
