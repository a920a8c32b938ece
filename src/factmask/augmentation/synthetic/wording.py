"""Model-written phrases that hedge, deny or affirm any statement. `_` stands for the statement."""

Tokens = list[str]


def phrases(text: str) -> list[Tokens]:
    return [phrase.split() for phrase in text.split("|")]


def around(statement: Tokens, phrase: Tokens) -> Tokens:
    """The phrase with the statement in it, and with the statement's full stop at its end."""
    stop = statement[-1:] if statement[-1:] == ["."] else []
    place = phrase.index("_")
    return phrase[:place] + statement[: len(statement) - len(stop)] + phrase[place + 1 :] + stop


HEDGING = phrases(
    "reports say _|sources say _|officials claimed _|it is claimed that _|"
    "according to reports , _|rumors suggest that _|a report claims _|"
    "it is unconfirmed whether _|some believe that _|it has been reported that _|"
    "_ , sources said|_ , according to a report|_ , it was claimed|"
    "_ , the newspaper reported|_ , a witness alleged|_ , but this could not be verified"
)
ATTRIBUTING = phrases(
    "officials said _|_ , officials told reporters|_ , a witness says|_ , the ministry said|"
    "he told the paper that _|a notice says that _|according to the site , _"
)
AFFIRMING = phrases(
    "records show that _|we found that _|our results indicate that _|the data suggest that _|"
    "it is well known that _|an audit confirmed that _|in fact , _|it turns out that _|"
    "the court heard proof that _|_ , the figures show|_ , as the minutes confirm|"
    "it is correct that _|it is not a hoax that _|nobody denies that _|there is no doubt that _|"
    "the account that _ is true|a review verified the report that _|she explained that _|"
    "the suggestion that _ has been proven right|it was said that _ , and that is accurate|"
    "there is good evidence that _|witnesses truthfully stated that _|"
    "according to the archive , _|despite false rumors , _|_ . this has been confirmed|"
    "it is the case that _|the belief that _ is justified|the ministry announced that _|"
    "_ , an official has confirmed|reports that _ turned out to be correct|"
    "it is no surprise that _|once called a myth , the report that _ was confirmed|"
    "far from a fabrication , it is clear that _|some call it false that _ , but it is true|"
    "after denying other rumors , they said that _|it was wrong to deny that _|"
    "although a fake video spread , _|_ , which no one expected|contrary to the myth , _|"
    "a blog rightly claimed that _|sources claimed that _ . this is true|"
    "a post claims that _ . the claim is accurate|some claim that _ , and they are right|"
    "there is strong evidence for the claim that _|the data support the claim that _|"
    "_ , as was alleged|it was rumored that _ . officials have now confirmed it"
)
DENYING = phrases(
    "it is false that _|it is not the case that _|it is a common myth that _|"
    "it is simply not true that _|the account that _ is a fabrication|the notion that _ is wrong|"
    "the suggestion that _ has been disproven|an audit debunked the report that _|"
    "a spokeswoman denied that _|officials dismissed speculation that _|"
    "a website incorrectly stated that _|there is no truth to the rumor that _|"
    "the belief that _ is mistaken|talk that _ is unfounded|the assertion that _ is not accurate|"
    "it was said that _ , but that is incorrect|a viral message says _ . it is a hoax|"
    "some think that _ . the story is fake|the paper retracted its story that _|"
    "there is no proof that _|contrary to reports that _ , nothing changed|"
    "the theory that _ does not stand up|people suppose that _ , but it does not"
)
