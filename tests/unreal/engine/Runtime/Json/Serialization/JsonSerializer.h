#pragma once

#include "Dom/JsonObject.h"
#include "Serialization/JsonReader.h"

namespace StandIn
{
/** Reads well-formed JSON, and steps over the separators before it. */
inline TSharedPtr<FJsonValue> ReadJson(const TCHAR*& At)
{
	while (*At && std::strchr(" \n,:", *At))
		++At;
	if (!*At || *At == ']' || *At == '}')
		return nullptr;
	const TSharedRef<FJsonValue> Value = MakeShared<FJsonValue>();
	if (*At == '[')
	{
		for (++At; const TSharedPtr<FJsonValue> Item = ReadJson(At);)
			Value->StandInItems.Add(Item);
	}
	else if (*At == '{')
	{
		Value->StandInObject = MakeShared<FJsonObject>();
		for (++At; const TSharedPtr<FJsonValue> Key = ReadJson(At);)
			Value->StandInObject->StandInFields.Add(Key->AsString(), ReadJson(At));
	}
	else if (*At == '"')
	{
		Value->StandInQuoted = true;
		for (++At; *At != '"'; ++At)
		{
			TCHAR Character = *At;
			if (Character == '\\' && *++At == 'u')
				Character = TCHAR(std::strtol(Narrow(std::exchange(At, At + 4) + 1, 4).c_str(), nullptr, 16));
			else if (Character == '\\')
				Character = *At == 'n' ? u'\n' : *At == 'r' ? u'\r' : *At == 't' ? u'\t' : *At;
			Value->StandInText.AppendChar(Character);
		}
	}
	else
	{
		while (!std::strchr(" \n,]}", *At))
			Value->StandInText.AppendChar(*At++);
		return Value;
	}
	++At;
	return Value;
}
}

// Seen in: VibeUE, ue-mcp
struct FJsonSerializer
{
	static bool Deserialize(const TSharedRef<TJsonReader<>>& Reader, TSharedPtr<FJsonValue>& OutValue)
	{
		const TCHAR* At = *Reader->StandInText;
		return (OutValue = StandIn::ReadJson(At)).IsValid();
	}
};
