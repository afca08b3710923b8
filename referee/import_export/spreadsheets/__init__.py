"""Results from the spreadsheets people keep, a game a row. Nothing here touches stored data."""
