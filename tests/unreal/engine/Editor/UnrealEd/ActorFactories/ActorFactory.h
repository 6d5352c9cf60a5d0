#pragma once

#include "Editor.h"

// Seen in: UEAgent
class UActorFactory
{
public:
	/** The engine takes any asset, and there a class is one. */
	AActor* CreateActor(UClass* Class, ULevel* Level, const FTransform& Transform, FActorSpawnParameters Parameters)
	{
		Parameters.OverrideLevel = Level;
		AActor* Actor = GEditor->GetEditorWorldContext().World()->SpawnActor(Class, &Transform, Parameters);
		Actor->StandInApplyEditorDefaults();
		return Actor;
	}
};
inline UActorFactory* UEditorEngine::FindActorFactoryForActorClass(const UClass*) const
{
	static UActorFactory Only;
	return &Only;
}
