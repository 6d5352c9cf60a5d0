#pragma once

#include "Templates/SubclassOf.h"

class FFeedbackContext;

// Seen in: Houdini
class UFactory : public UObject
{
	STAND_IN_CLASS(UFactory, UObject)
	virtual UObject* FactoryCreateNew(UClass*, UObject*, FName, EObjectFlags, UObject*, FFeedbackContext*) { return nullptr; }
	virtual FText GetDisplayName() const { return FText::FromString(u"Data Asset"); }
	TSubclassOf<UObject> SupportedClass;

protected:
	bool bCreateNew = false;
};
