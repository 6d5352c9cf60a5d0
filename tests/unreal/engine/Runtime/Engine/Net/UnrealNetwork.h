#pragma once

#include "UObject/Object.h"

// Seen in: RealtimeMesh
class FLifetimeProperty
{
public:
	void (*StandInCopy)(const UObject* From, UObject* To);
	/** For a test that delivers only some members of a struct, as a lost packet does. */
	void* (*StandInAddress)(UObject* In);
};
#define DOREPLIFETIME(Class, Property)                                                                                                                         \
	OutLifetimeProps.Add({[](const UObject* From, UObject* To) { static_cast<Class*>(To)->Property = static_cast<const Class*>(From)->Property; },             \
		[](UObject* In) -> void* { return &static_cast<Class*>(In)->Property; }})

namespace StandIn
{
/** Sends the properties that an object lists for replication to its copy on a client. */
inline void Replicate(const UObject* Server, UObject* Client)
{
	TArray<FLifetimeProperty> Properties;
	Server->GetLifetimeReplicatedProps(Properties);
	for (const FLifetimeProperty& Property : Properties)
		Property.StandInCopy(Server, Client);
}
}
