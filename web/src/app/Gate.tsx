import { Container } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { hasStatus } from "../api/errors";
import { serverQuery } from "../api/session";
import { ErrorState, Loading } from "../components/States";
import { ConnectionBanner } from "./ConnectionBanner";
import { Shell } from "./Shell";
import { SignIn } from "./SignIn";

/** Shows the app once the server has said who is calling, or the form if it wants a key. */
export function Gate() {
  // A new attempt would blank the form, and people leave the window to fetch their key.
  const server = useQuery({ ...serverQuery, refetchOnWindowFocus: (query) => !query.state.error });
  let page = <Loading />;
  if (hasStatus(server.error, 401)) page = <SignIn />;
  else if (server.data) page = <Shell />;
  else if (server.error) {
    page = (
      <Container component="main" size="sm" py="xl">
        <ErrorState error={server.error} onRetry={server.refetch} />
      </Container>
    );
  }
  return (
    <>
      {page}
      <ConnectionBanner />
    </>
  );
}
