#pragma once

#include "CoreMinimal.h"

// Seen in: Cesium
enum class EAutomationTestFlags
{
	EditorContext = 1,
	ClientContext = 2,
	ServerContext = 4,
	CommandletContext = 8,
	ProductFilter = 16,
	EngineFilter = 32
};
ENUM_CLASS_FLAGS(EAutomationTestFlags)
namespace EAutomationExpectedErrorFlags
{
enum MatchType
{
	Exact,
	Contains
};
}

// Seen in: Cesium, RealtimeMesh. TestEqual wants two values of one type, as the engine's does.
class FAutomationTestBase
{
public:
	explicit FAutomationTestBase(const char* Name);
	virtual ~FAutomationTestBase() = default;
	virtual bool RunTest(const FString& Parameters) = 0;
	void AddError(const FString& Error) { StandInErrors.Add(Error); }
	void AddInfo(const FString& Info) { std::printf("%s\n", TCHAR_TO_UTF8(*Info)); }
	/** Zero occurrences means one or more. */
	void AddExpectedError(const FString& Pattern, EAutomationExpectedErrorFlags::MatchType = EAutomationExpectedErrorFlags::Contains, int32 Occurrences = 1)
	{
		StandInExpected.Emplace(Pattern, Occurrences);
	}
	bool TestTrue(const FString& What, bool bValue)
	{
		if (!bValue)
			AddError(What);
		return bValue;
	}
	bool TestFalse(const FString& What, bool bValue) { return TestTrue(What + u": expected false", !bValue); }
	bool TestNotNull(const FString& What, const void* Pointer) { return TestTrue(What + u": is null", Pointer != nullptr); }
	bool TestNull(const FString& What, const void* Pointer) { return TestTrue(What + u": is not null", Pointer == nullptr); }
	bool TestEqual(const FString& What, int32 A, int32 B) { return TestEqual(What, int64(A), int64(B)); }
	bool TestEqual(const FString& What, int64 A, int64 B) { return TestTrue(What + FString::Printf(u": %lld, not %lld", A, B), A == B); }
	bool TestEqual(const FString& What, float A, float B, float Tolerance = UE_KINDA_SMALL_NUMBER)
	{
		return TestEqual(What, double(A), double(B), double(Tolerance));
	}
	bool TestEqual(const FString& What, double A, double B, double Tolerance = UE_KINDA_SMALL_NUMBER)
	{
		return TestTrue(What + FString::Printf(u": %.12g, not %.12g", A, B), FMath::Abs(A - B) <= Tolerance);
	}
	bool TestEqual(const FString& What, FVector A, FVector B, float Tolerance = UE_KINDA_SMALL_NUMBER)
	{
		return TestTrue(What + u": " + A.ToString() + u", not " + B.ToString(), A.Equals(B, Tolerance));
	}
	bool TestEqual(const FString& What, const FString& A, const FString& B) { return TestTrue(What + u": " + A + u", not " + B, A == B); }
	template <class T>
	bool TestEqual(const FString& What, const T& A, const T& B)
	{
		return TestTrue(What + u": not equal", A == B);
	}
	template <class T>
	bool TestNotEqual(const FString& What, const T& A, const T& B)
	{
		return TestTrue(What + u": equal", !(A == B));
	}

	const char* StandInName;
	TArray<FString> StandInErrors;
	TArray<TPair<FString, int32>> StandInExpected;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Name, Flags)                                                                                                   \
	class Class : public FAutomationTestBase                                                                                                                   \
	{                                                                                                                                                          \
	public:                                                                                                                                                    \
		Class() : FAutomationTestBase(Name)                                                                                                                    \
		{                                                                                                                                                      \
			static_assert(EnumHasAnyFlags(Flags, EAutomationTestFlags::ProductFilter | EAutomationTestFlags::EngineFilter));                                   \
		}                                                                                                                                                      \
		bool RunTest(const FString& Parameters) override;                                                                                                      \
	};                                                                                                                                                         \
	static Class Class##Instance;
