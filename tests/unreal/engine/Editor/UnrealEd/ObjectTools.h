#pragma once

#include "CoreMinimal.h"

// Seen in: Houdini
namespace ObjectTools
{
inline FString SanitizeObjectName(const FString& Name)
{
	return Name.Replace(u" ", u"_").Replace(u".", u"_");
}
}
