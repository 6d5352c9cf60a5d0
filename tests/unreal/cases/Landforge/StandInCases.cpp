// The other tests lean on the stand-in's maths and text, so these hold them to known answers.

#include "StandIn.h"
#include "landforge.h"

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FStandInKnownAnswers, "Landforge.StandIn.KnownAnswers", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FStandInKnownAnswers::RunTest(const FString& Parameters)
{
	const FMatrix Axes = FRotationMatrix(FRotator(30, 90, 90));
	TestEqual(TEXT("yaw turns right, pitch lifts the nose"), Axes.GetScaledAxis(EAxis::X), FVector(0, FMath::Sqrt(0.75), 0.5));
	TestEqual(TEXT("roll drops the right wing"), Axes.GetScaledAxis(EAxis::Y), FVector(0, 0.5, -FMath::Sqrt(0.75)));
	const FRotator Back = FRotator(10, 20, 30).Quaternion().Rotator();
	TestEqual(TEXT("a rotator survives a quaternion"), FVector(Back.Pitch, Back.Yaw, Back.Roll), FVector(10, 20, 30));
	TestEqual(TEXT("UTF-8"), FString(UTF8_TO_TCHAR(TCHAR_TO_UTF8(TEXT("aé山🌋")))), FString(TEXT("aé山🌋")));
	TestEqual(TEXT("UTF-8 length"), FTCHARToUTF8(TEXT("aé山🌋")).Length(), 10);
	TestEqual(TEXT("Printf"), FString::Printf(TEXT("%s %03d %.1f%%"), TEXT("a"), 7, 0.26), FString(TEXT("a 007 0.3%")));
	TestTrue(TEXT("the real library answers"), lf_check_version(LF_API_VERSION) == LF_STATUS_OK);
	return true;
}
